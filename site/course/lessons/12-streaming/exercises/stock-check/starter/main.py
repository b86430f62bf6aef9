import branches
from py_agent import Agent, tool

QUESTION = "Any tyres at North, South, East, West or Harbour?"


@tool
def check_stock(branch: str) -> str:
    """Count the tyres in stock at one branch."""
    return f"{branch} has {branches.count(branch)}"


agent = Agent(tools=[check_stock])
print(agent.run(QUESTION))
