import re

from py_agent import Agent, tool

from handbook import CHUNKS
from index import best_chunks

retrieved: set[str] = set()


@tool
def search_handbook(query: str) -> str:
    """Search the shop's handbook by a few keywords."""
    ids = best_chunks(query)
    retrieved.update(ids)
    passages = [f"[{name}] {CHUNKS[name]}" for name in ids]
    return "\n".join(passages) or "Nothing found. Try other words."


agent = Agent(
    tools=[search_handbook],
    instructions=[
        "Answer only from the handbook. If it does not say, say so.",
        "After each fact, cite its passage, like this: [hours]",
    ],
)
answer = agent.run("What does it cost to fix a flat tyre?").output

cited = set(re.findall(r"\[([^\]]+)\]", answer))
if cited and cited <= retrieved:
    print(answer)
    for name in sorted(cited):
        print(f"  Source [{name}]: {CHUNKS[name]}")
else:
    print("I could not find that in the handbook.")
    print(f"  Cited: {sorted(cited)}. Retrieved: {sorted(retrieved)}.")
