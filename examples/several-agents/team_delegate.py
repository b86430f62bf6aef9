from py_agent import Agent, tool, track_usage

LOGS = {"R-7": "Ready on Thursday.", "R-8": "Ready now."}


@tool
def read_log(ticket: str) -> str:
    """Read the workshop's log for a repair ticket."""
    return LOGS[ticket] + " Checked and adjusted one spoke." * 100


@tool
def ask_workshop(ticket: str, question: str) -> str:
    """Ask about a repair. The workshop cannot see this conversation."""
    workshop = Agent(
        name="workshop",
        instructions="Answer from the log, in one sentence.",
        tools=[read_log],
        max_iterations=3,
    )
    return workshop.run(f"Ticket {ticket}: {question}").output


desk = Agent(name="desk", tools=[ask_workshop], max_total_tokens=10_000)

with track_usage() as usage:
    desk.run("My ticket is R-7.")
    print(desk.run("When will my bike be ready?"))
    thanks = desk.run("Thank you.")

print("Both agents:", usage)
print("The desk's last request:", thanks.usage.input_tokens, "tokens")
