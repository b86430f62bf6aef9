from py_agent import Agent, tool

LOGS = {"R-7": {"ready": "on Thursday", "euros": 45}}
requested: list[Agent] = []


@tool
def read_log(ticket: str) -> dict:
    """Read the workshop's log for a repair ticket."""
    return LOGS[ticket]


@tool
def hand_to_workshop() -> str:
    """Pass the customer on, once they ask a question about a repair."""
    requested.append(workshop)
    return "Done. Say only: One moment."


workshop = Agent(name="workshop", tools=[read_log])
active = Agent(name="desk", tools=[hand_to_workshop])

for message in [
    "My ticket is R-7.",
    "When will my bike be ready?",
    "What will it cost?",
]:
    before = list(active.chat_history)
    answer = active.run(message)
    if requested:
        active = requested[-1]
        requested.clear()
        active.chat_history = before
        answer = active.run(message)
    print(f"{active.name}: {answer}")
