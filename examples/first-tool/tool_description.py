import json

from py_agent import tool


@tool
def get_weather(city: str) -> str:
    """Get the current weather in a city.

    Args:
        city: The city's name, such as "Oslo".
    """
    return "4 °C and raining"


print("Name:", get_weather.name)
print("Description:", get_weather.description)
print("Schema:", json.dumps(get_weather.schema, indent=2))
