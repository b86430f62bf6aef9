import re

import manual
from py_agent import Agent, tool

retrieved: set[str] = set()


@tool
def search_manual(query: str) -> str:
    """Search the bicycle's manual by a few keywords."""
    best = manual.find(query)[:3]
    retrieved.update(name for name, _ in best)
    passages = [f"[{name}] {text}" for name, text in best]
    return "\n".join(passages) or "Nothing found. Try other words."


agent = Agent(
    tools=[search_manual],
    instructions="Answer from the manual. Cite passages like [this].",
)
answer = agent.run(manual.QUESTION).output
cited = set(re.findall(r"\[([^\]]+)\]", answer))
print(answer if cited and cited <= retrieved else "No source.")
