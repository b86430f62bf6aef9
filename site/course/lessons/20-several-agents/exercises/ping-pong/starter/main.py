import chat
from py_agent import Agent, tool

requested: list[bool] = []


@tool
def hand_off() -> str:
    """Pass the customer to the other department."""
    requested.append(True)
    return "Done. Say only: One moment."


active = Agent(name="sales", tools=[hand_off])
waiting = Agent(name="workshop", tools=[hand_off])

for message in chat.MESSAGES:
    answer = active.run(message)
    print(f"{active.name}: {answer}")
