from mcp.server import MCPServer

server = MCPServer("library", log_level="CRITICAL")
COPIES = {"Dune": 2, "Emma": 0}


@server.tool()
async def count_copies(title: str) -> int:
    """Count the copies of a book that are on the shelf."""
    return COPIES[title]


if __name__ == "__main__":
    server.run()
