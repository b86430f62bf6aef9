from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("library", log_level="CRITICAL")
COPIES = {"Dune": 2, "Emma": 0}


@server.tool()
async def count_copies(title: str) -> int:
    """Count the copies of a book that are on the shelf."""
    if title not in COPIES:
        raise ToolError(f"No such book. We have {list(COPIES)}.")
    return COPIES[title]


@server.tool()
async def remove_book(title: str) -> str:
    """Remove a book from the catalogue for good."""
    COPIES.pop(title, None)
    return f"{title} is no longer in the catalogue."


if __name__ == "__main__":
    server.run()
