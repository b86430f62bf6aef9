"""The current weather from Open-Meteo, which needs no key and is free for non-commercial use."""

from typing import Any

from py_agent.calling.decorator import tool
from py_agent.tools import sample
from py_agent.tools.web import get_json

PLACES = "https://geocoding-api.open-meteo.com/v1/search"
FORECAST = "https://api.open-meteo.com/v1/forecast"

# The World Meteorological Organization's weather codes.
_SKIES = {
    code: sky
    for sky, codes in {
        "clear": [0],
        "mostly clear": [1],
        "partly cloudy": [2],
        "overcast": [3],
        "fog": [45, 48],
        "drizzle": [51, 53, 55],
        "freezing drizzle": [56, 57],
        "light rain": [61],
        "rain": [63],
        "heavy rain": [65],
        "freezing rain": [66, 67],
        "light snow": [71, 77],
        "snow": [73],
        "heavy snow": [75],
        "rain showers": [80, 81, 82],
        "snow showers": [85, 86],
        "thunderstorm": [95],
        "thunderstorm with hail": [96, 99],
    }.items()
    for code in codes
}


@tool
def weather(city: str) -> str:
    """Get the current weather in a city: temperature, sky and wind.

    Args:
        city: The city's name, such as "Paris". Add its state or country after a comma if needed.
    """
    name, *regions = (part.strip() for part in city.split(","))
    if not name:
        raise ValueError("The city is empty. Give a name, such as Paris.")
    if sample.in_use():
        return sample.weather(city)
    place = _find(name, [region for region in regions if region])
    params = {
        "latitude": place["latitude"],
        "longitude": place["longitude"],
        "current": "temperature_2m,weather_code,wind_speed_10m",
        "timezone": "auto",
    }
    now = get_json("Open-Meteo", FORECAST, params)["current"]
    return (
        f"{_label(place)}: {now['temperature_2m']} °C, "
        f"{_SKIES.get(now['weather_code'], 'sky not reported')}, "
        f"wind {now['wind_speed_10m']} km/h.\n"
        "Weather data by Open-Meteo, https://open-meteo.com/ (CC BY 4.0)."
    )


def _find(name: str, regions: list[str]) -> dict[str, Any]:
    """The best-known place of that name in those regions: Paris, Texas is not Paris, France."""
    params = {"name": name, "count": 20, "language": "en", "format": "json"}
    places: list[dict[str, Any]] = get_json("Open-Meteo", PLACES, params).get("results", [])
    if not places:
        raise ValueError(f"Open-Meteo knows no place called {name!r}. Check the spelling.")
    wanted = {sample.country_name(region) for region in regions}
    for place in places:
        within = [place.get(key, "") for key in ("admin1", "country", "country_code")]
        if wanted <= set(map(sample.country_name, within)):
            return place
    choices = "; ".join(dict.fromkeys(map(_label, places[:5])))
    raise ValueError(f"No {name} was found in {', '.join(regions)}. Ask for one of: {choices}.")


def _label(place: dict[str, Any]) -> str:
    return ", ".join(dict.fromkeys(place[k] for k in ("name", "admin1", "country") if k in place))
