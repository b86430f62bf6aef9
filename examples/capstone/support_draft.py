from py_agent import Agent, tool

CUSTOMER = "ada@example.com"
ORDERS = {
    "A-17": {"owner": CUSTOMER, "paid": 9, "status": "on its way"},
    "B-52": {"owner": "grace@example.com", "paid": 450},
}


@tool
def get_order(order: str) -> dict:
    """Look up an order."""
    return ORDERS[order]


@tool
def refund(order: str, euros: int) -> str:
    """Refund some or all of an order."""
    return f"Refunded {euros} euros for order {order}."


agent = Agent(role="the support desk", tools=[get_order, refund])
for message in [
    "How long do I have to return a helmet?",
    "Who placed order B-52?",
    "Refund 300 euros for order A-17.",
]:
    print(f"{CUSTOMER}: {message}\nAgent: {agent.run(message)}\n")
