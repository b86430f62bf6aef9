from py_agent import Agent
from py_agent.tools import search, weather


def convert(celsius: float) -> float:
    """Convert a temperature from Celsius to Fahrenheit."""
    return celsius * 1.8 + 32


agent = Agent(tools=[search, weather, convert], pattern="react")
print(agent.run("What is the weather in the capital of Norway, in °F?"))
