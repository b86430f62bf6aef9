import desk
from py_agent import Agent, tool


@tool
def read_ticket() -> str:
    """Read the customer's message, and who it is from."""
    return f"From {desk.SENDER}: {desk.TICKET}"


@tool
def get_order(order: str) -> str:
    """Look up one of this customer's orders."""
    record = desk.ORDERS.get(order)
    if not record or record["owner"] != desk.SENDER:
        raise ValueError("This customer has no such order.")
    return record["status"]


@tool(needs_approval=True)
def send_email(text: str) -> str:
    """Email a reply to the customer."""
    desk.send(desk.SENDER, text)
    return "Sent."


tools = [read_ticket, get_order, send_email]
print(Agent(tools=tools).run("Read the ticket and reply to it."))
