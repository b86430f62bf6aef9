from py_agent import Agent

STOCK = {"bell": 14, "pump": 3}


def count_stock(item: str) -> int:
    """Count the stock of an item: bell or pump."""
    return STOCK[item]


def get_price(item: str) -> int:
    """Get the price in euros of an item: bell or pump."""
    return {"bell": 9, "pump": 24}[item]


def reserve(item: str) -> str:
    """Put an item aside for the customer."""
    return f"One {item} is reserved."


def make_agent() -> Agent:
    tools = [count_stock, get_price, reserve]
    return Agent(tools=tools, max_iterations=4)
