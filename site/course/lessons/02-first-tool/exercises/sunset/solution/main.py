import cities
from py_agent import Agent, tool


@tool
def get_weather(city: str) -> str:
    """Get the current weather in a city."""
    return cities.REPORTS[city]


@tool
def get_sunset(city: str) -> str:
    """Get the time of sunset in a city, today."""
    if city not in cities.SUNSETS:
        known = list(cities.SUNSETS)
        raise ValueError(f"No sunset for {city}. Try: {known}")
    return cities.SUNSETS[city]


agent = Agent(tools=[get_weather, get_sunset])
result = agent.run("When is sunset in Cairo?")
print(result.output)
