from py_agent import Agent
from py_agent.tools import search


def convert(celsius: float) -> float:
    """Does the sum."""
    return celsius


agent = Agent(tools=[search], pattern="react")
print(agent.run("What is the weather in the capital of Norway, in °F?"))
