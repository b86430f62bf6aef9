import re

from py_agent import Agent, tool

HANDBOOK = {
    "returns": "You can return an unused item within 30 days.",
    "helmets": "A helmet that was worn cannot be taken back.",
    "delivery": "Delivery takes 3 days, and is free over 50 euros.",
}


def words(text: str) -> set[str]:
    """Words of four letters or more, without a plural's s."""
    found = re.findall(r"\w{4,}", text.lower())
    return {word.removesuffix("s") for word in found}


@tool
def search_handbook(query: str) -> str:
    """Search the shop's policies by keyword."""
    scores = {
        source: len(words(query) & words(text))
        for source, text in HANDBOOK.items()
    }
    best = sorted(scores, key=scores.get, reverse=True)[:2]
    found = [f"[{s}] {HANDBOOK[s]}" for s in best if scores[s]]
    return "\n".join(found) or "Nothing found. Try other words."


agent = Agent(
    instructions=[
        "Take every policy from the handbook, and cite its [source].",
        "If the handbook has no answer, say that you do not know.",
    ],
    tools=[search_handbook],
)
print(agent.run("How long do I have to return a helmet?"))
