from py_agent import Agent, LimitReached, tool

PRICES = {"bell": 9, "lock": 35}
SORRY = "Sorry, I cannot answer that now."


@tool
def get_total(item: str, quantity: int) -> int:
    """Get the price in euros of several of one item."""
    if item not in PRICES:
        raise ValueError(f"Unknown item. Choose from {list(PRICES)}.")
    return PRICES[item] * quantity


def answer(question: str) -> str:
    agent = Agent(tools=[get_total], max_iterations=3)
    try:
        return agent.run(question).output
    except LimitReached:
        return SORRY
