# Check swaps this file for others like it, some with a fault.
from py_agent import Agent, AgentError, tool

STATUS = {"A-17": "delivered", "B-52": "being packed"}
SORRY = "Sorry, I cannot answer that now."


@tool
def cancel_order(order: str) -> str:
    """Cancel an order that has not been sent yet."""
    if STATUS[order] == "delivered":
        raise ValueError("It has been delivered. Offer a return.")
    STATUS[order] = "cancelled"
    return f"{order} is cancelled."


def answer(question: str) -> str:
    agent = Agent(tools=[cancel_order], max_iterations=4)
    try:
        return agent.run(question).output
    except AgentError:
        return SORRY
