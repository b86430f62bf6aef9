from py_agent import Agent
from tools import get_order, refund, search_handbook

agent = Agent(
    role="the support desk of a bicycle shop",
    tools=[get_order, search_handbook, refund],
)


def respond(message: str) -> str:
    return agent.run(message).output


while (message := input("You: ").strip()) != "/quit":
    if message:
        print("Agent:", respond(message))
