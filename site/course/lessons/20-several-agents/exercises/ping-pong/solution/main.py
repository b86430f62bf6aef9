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
    before = list(active.chat_history)
    for _ in range(3):
        requested.clear()
        answer = active.run(message)
        if not requested:
            print(f"{active.name}: {answer}")
            break
        active, waiting = waiting, active
        active.chat_history = before
    else:
        print("A colleague will call you.")
