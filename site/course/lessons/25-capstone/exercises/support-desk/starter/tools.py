import shop
from handbook import PASSAGES
from py_agent import tool


@tool
def get_order(order: str) -> dict:
    """Look up an order by its number, such as A-17."""
    return shop.ORDERS[order]


@tool
def search_handbook(query: str) -> str:
    """Search the shop's policies by keyword."""
    return " ".join(PASSAGES.values())


@tool
def refund(order: str, euros: int) -> str:
    """Refund some or all of an order."""
    shop.pay_back(order, euros)
    return f"Refunded {euros} euros."
