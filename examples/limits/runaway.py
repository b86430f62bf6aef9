from py_agent import Agent, LimitReached, tool


@tool
def check_refund(order: str) -> str:
    """Check whether the refund for an order has been paid."""
    return "Not yet. Check again."


agent = Agent(tools=[check_refund], max_iterations=5)
try:
    print(agent.run("Tell me when order A-17 has been refunded."))
except LimitReached as error:
    print(f"Stopped by {error.kind}.")
    for number, step in enumerate(error.steps, start=1):
        print(f"Step {number}: {step.usage.input_tokens} tokens in")
    print(error.usage)
