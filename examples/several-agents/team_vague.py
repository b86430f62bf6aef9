from py_agent import Agent, tool

LOGS = {"R-7": "Ready on Thursday.", "R-8": "Ready now."}


@tool
def read_log(ticket: str) -> str:
    """Read the workshop's log for a repair ticket."""
    return LOGS[ticket]


workshop = Agent(
    name="workshop",
    goal="Answer questions about repairs",
    tools=[read_log],
)
desk = Agent(name="desk", tools=[workshop], verbose=True)

desk.run("My ticket is R-7.")
desk.run("When will my bike be ready?")
