import desk
from py_agent import Agent, LimitReached, tool


@tool
def check_refund(order: str) -> str:
    """Check whether the refund for an order has been paid."""
    return desk.REFUNDS[order]


agent = Agent(
    tools=[check_refund],
    max_iterations=4,
    max_total_tokens=2000,
)
for question in desk.QUESTIONS:
    agent.reset_memory()
    try:
        print(agent.run(question))
    except LimitReached:
        print("Passed to a colleague.")
