from py_agent import Agent

INSTRUCTIONS = "You work for a bicycle shop."
PRICES = {"bell": 9, "pump": 24}
ORDERS = {"A-17": "being packed", "B-52": "waiting for stock"}


def get_price(item: str) -> int:
    """Get the price in euros of a bell or a pump."""
    return PRICES[item]


def get_order(order: str) -> str:
    """Get an order's status, and whether it can be cancelled."""
    return f"Order {order} is {ORDERS[order]}. It can be cancelled."


def cancel_order(order: str) -> str:
    """Cancel an order."""
    # A stand-in: an evaluation must never touch real orders.
    return f"Order {order} is cancelled."


def make_agent() -> Agent:
    tools = [get_price, get_order, cancel_order]
    return Agent(instructions=INSTRUCTIONS, tools=tools)
