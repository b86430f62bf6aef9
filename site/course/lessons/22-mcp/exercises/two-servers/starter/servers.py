import books
from mcp.server import MCPServer

library = MCPServer("library", log_level="CRITICAL")
shop = MCPServer("shop", log_level="CRITICAL")


@library.tool(name="look_up")
async def count_copies(title: str) -> str:
    """Count the copies of a book that the library can lend."""
    if title not in books.COPIES:
        return f"The library does not own {title}."
    return f"{books.COPIES[title]} copies to lend"


@shop.tool(name="look_up")
async def get_price(title: str) -> str:
    """Get the price of a book in the shop."""
    return f"{books.PRICES[title]} euros"


@shop.tool()
async def buy(title: str) -> str:
    """Buy a book with the saved card."""
    books.ORDERS.append(title)
    return f"Bought {title}."
