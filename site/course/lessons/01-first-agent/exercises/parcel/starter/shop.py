from py_agent import tool
from records import CUSTOMERS, ORDERS, PARCELS


@tool
def find_customer(email: str) -> dict:
    """Find a customer's id from their email address."""
    return {"customer_id": CUSTOMERS[email]}


@tool
def list_customers() -> dict:
    """List every customer's email address and id."""
    return CUSTOMERS


@tool
def get_order(customer_id: str) -> dict:
    """Get a customer's latest order and its parcel number."""
    return ORDERS[customer_id]


@tool
def refund_order(customer_id: str) -> str:
    """Pay back the price of a customer's latest order."""
    return f"Refunded the {ORDERS[customer_id]['item']}."


@tool
def track_parcel(parcel: str) -> dict:
    """Get the day on which a parcel will arrive."""
    return {"arrives": PARCELS[parcel]}
