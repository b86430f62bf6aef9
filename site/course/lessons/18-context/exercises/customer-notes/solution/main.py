import json
from pathlib import Path

import shop
from py_agent import Agent

FILE = Path("customer_notes.json")
everyone = json.loads(FILE.read_text()) if FILE.exists() else {}


def visit(customer: str, text: str) -> None:
    notes = everyone.setdefault(customer, {})

    def remember(topic: str, fact: str) -> str:
        """Save a lasting fact about this customer."""
        notes[topic] = fact
        FILE.write_text(json.dumps(everyone))
        return "Saved."

    agent = Agent(tools=[remember])
    answer = agent.run(f"Your notes: {notes}\n\n{text}")
    print(f"To {customer}: {answer}")


for customer, text in shop.VISITS:
    visit(customer, text)
