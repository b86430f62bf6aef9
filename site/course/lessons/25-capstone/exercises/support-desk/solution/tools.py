import shop
from py_agent import tool
from retrieval import rank

WITHOUT_APPROVAL = 20


def own_order(order: str) -> dict:
    record = shop.ORDERS.get(order)
    # One message for both, or it would reveal which orders exist.
    if not record or record["owner"] != shop.CUSTOMER:
        raise ValueError("This customer has no such order.")
    return record


@tool
def get_order(order: str) -> dict:
    """Look up an order by its number, such as A-17."""
    return own_order(order)


@tool
def search_handbook(query: str) -> str:
    """Search the shop's policies by keyword."""
    found = [f"[{source}] {text}" for source, text in rank(query)[:2]]
    return "\n".join(found) or "Nothing found. Try other words."


@tool
def refund(order: str, euros: int) -> str:
    """Refund some or all of an order."""
    paid = own_order(order)["paid"]
    before = shop.refunded(order)
    if euros < 1:
        raise ValueError("A refund must be at least 1 euro.")
    if before + euros > paid:
        raise ValueError(f"Only {paid - before} euros can be refunded.")
    is_large = before + euros > WITHOUT_APPROVAL
    if is_large and not shop.ask_staff(order, euros):
        raise ValueError("The staff said no. Do not try again.")
    shop.pay_back(order, euros)
    return f"Refunded {euros} euros."
