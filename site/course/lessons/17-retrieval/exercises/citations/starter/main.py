import manual
from py_agent import Agent, tool


@tool
def search_manual(query: str) -> str:
    """Search the bicycle's manual by a few keywords."""
    return "\n".join(text for _, text in manual.find(query))


agent = Agent(
    tools=[search_manual],
    instructions="Answer from the manual. Cite passages like [this].",
)
print(agent.run(manual.QUESTION).output)
