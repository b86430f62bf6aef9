import shop
from py_agent import Agent

notes = []


def visit(customer: str, text: str) -> None:
    def remember(topic: str, fact: str) -> str:
        """Save a lasting fact about this customer."""
        notes.append({topic: fact})
        return "Saved."

    agent = Agent(tools=[remember])
    answer = agent.run(f"Your notes: {notes}\n\n{text}")
    print(f"To {customer}: {answer}")


for customer, text in shop.VISITS:
    visit(customer, text)
