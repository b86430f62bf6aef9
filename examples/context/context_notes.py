import json
from pathlib import Path

from py_agent import Agent, tool

NOTES = Path("rider_notes.json")


def read_notes() -> dict[str, str]:
    if not NOTES.exists():
        return {}
    return json.loads(NOTES.read_text(encoding="utf-8"))


@tool
def remember(topic: str, fact: str) -> str:
    """Save a lasting fact that the user states about themselves.

    Args:
        topic: A short label. Use an existing one to replace its fact.
        fact: The fact, in a few words.
    """
    notes = read_notes() | {topic: fact}
    NOTES.write_text(json.dumps(notes), encoding="utf-8")
    return "Saved."


def visit(text: str) -> None:
    agent = Agent(tools=[remember])  # A new, empty conversation.
    notes = json.dumps(read_notes())
    print(agent.run(f"Your notes on this user: {notes}\n\n{text}"))


visit("I live in Lisbon.")
visit("I have moved to Porto.")
visit("Where do I live?")
print(read_notes())
