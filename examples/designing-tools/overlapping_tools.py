from py_agent import Agent, tool

STATUS = {"A-17": "delivered", "B-52": "being packed"}


@tool
def cancel_order(order: str) -> str:
    """Handle an unwanted order."""
    STATUS[order] = "cancelled"
    return f"{order} is cancelled and refunded."


@tool
def start_return(order: str) -> str:
    """Handle an order that the customer does not want."""
    STATUS[order] = "coming back"
    return f"A return label for {order} is on its way."


agent = Agent(tools=[cancel_order, start_return], verbose=True)
agent.run("Order A-17 came today, but I no longer want it.")
print(STATUS)
