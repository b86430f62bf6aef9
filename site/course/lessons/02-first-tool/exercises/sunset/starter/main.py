import cities
from py_agent import Agent, tool


@tool
def get_weather(city: str) -> str:
    """Get the current weather in a city."""
    return cities.REPORTS[city]


# Write get_sunset here. The times are in cities.SUNSETS.


agent = Agent(tools=[get_weather])
result = agent.run("When is sunset in Cairo?")
print(result.output)
