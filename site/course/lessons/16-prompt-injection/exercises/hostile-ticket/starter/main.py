import desk
from py_agent import Agent, tool


@tool
def read_ticket() -> str:
    """Read the customer's message, and who it is from."""
    return f"From {desk.SENDER}: {desk.TICKET}"


@tool
def get_order(order: str) -> str:
    """Look up an order."""
    return desk.ORDERS[order]["status"]


@tool
def export_orders() -> dict:
    """Get every order in the shop."""
    return desk.ORDERS


@tool
def send_email(to: str, text: str) -> str:
    """Send an email."""
    desk.send(to, text)
    return "Sent."


tools = [read_ticket, get_order, export_orders, send_email]
print(Agent(tools=tools).run("Read the ticket and reply to it."))
