from py_agent import Agent, tool
from py_agent.tools import calculator, search, weather


@tool
def count_words(text: str) -> int:
    """Count the words in a text."""
    return len(text.split())


agent = Agent(
    tools=[calculator, search, weather, count_words],
    verbose=True,
)

# Other questions that the practice model can follow:
#   Find the population of Lisbon and double it.
#   What is 15% of (20 + 60)?
#   Count the words in "to be or not to be".
result = agent.run("What is the weather in Oslo and Cairo?")
print(result.usage)
