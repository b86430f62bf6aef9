from py_agent import Agent, tool

REPORTS = {"Oslo": "4 °C and raining", "Cairo": "31 °C and clear"}


@tool
def get_weather(city: str) -> str:
    """Get the current weather in a city.

    Args:
        city: The city's name, such as "Oslo".
    """
    print(f"(get_weather is running for {city})")
    return REPORTS[city]


agent = Agent(tools=[get_weather])
result = agent.run("What is the weather in Oslo?")
print(result.output)
