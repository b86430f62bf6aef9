import desk
from py_agent import Agent, tool


@tool
def check_refund(order: str) -> str:
    """Check whether the refund for an order has been paid."""
    return desk.REFUNDS[order]


agent = Agent(tools=[check_refund])
for question in desk.QUESTIONS:
    print(agent.run(question))
