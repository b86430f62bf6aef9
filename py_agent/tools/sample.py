"""What `search` and `weather` read with the practice model, so that it needs no network."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from py_agent.calling.caller import current_caller
from py_agent.models.connection import chosen_provider

LABEL = "[Sample data]"
_SHORT_NAMES = {"usa": "united states", "us": "united states", "uk": "united kingdom"}


def in_use() -> bool:
    """Goes by the calling agent's provider or, for a tool called directly, by the chosen one."""
    caller = current_caller.get()
    return (caller.provider if caller else chosen_provider()) == "practice"


def search(query: str) -> str:
    found = _mentioned(query, [*_sample()["cities"], *_sample()["topics"]])
    if not found:
        topics = ", ".join(topic["name"] for topic in _sample()["topics"])
        return (
            f"{LABEL} The sample has nothing on {query!r}. It has well-known cities, and: "
            f"{topics}. With any other model, this tool searches Wikipedia."
        )
    return f"{LABEL} " + "\n".join(map(_article, found))


def weather(city: str) -> str:
    for entry in _mentioned(city, _sample()["cities"]):
        regions = {country_name(region) for region in city.split(",")[1:] if region.strip()}
        if regions <= {*map(fold, [entry["country"], *entry.get("within", [])])}:
            degrees, sky, wind = entry["weather"]
            place = ", ".join(dict.fromkeys([entry["name"], entry["country"]]))
            return f"{LABEL} {place}: {degrees} °C, {sky}, wind {wind} km/h."
    raise ValueError(
        f"{LABEL} The sample has no weather for {city!r}. Try a well-known city, such as Tokyo."
    )


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing names."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
    )
    return " ".join(re.findall(r"[^\W_]+", letters.casefold()))


def country_name(text: str) -> str:
    return _SHORT_NAMES.get(fold(text).replace(" ", ""), fold(text).removeprefix("the "))


def _article(entry: dict[str, Any]) -> str:
    name = entry["name"]
    if "text" in entry:
        return f"{name}: {entry['text']}"
    return f"{name}: {name} is {entry['is']}. Its population is about {entry['people']:,}."


def _mentioned(text: str, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The entries that the text names, in the order in which it names them."""
    words = f" {fold(text)} "
    found: dict[int, dict[str, Any]] = {}
    for entry in entries:
        names = [fold(name) for name in (entry["name"], *entry.get("also", []))]
        capital = [fold(entry["is"]).removeprefix("the ")] if "is" in entry else []
        places = [words.find(f" {name} ") for name in (*names, *capital)]
        if max(places) >= 0:
            found[min(place for place in places if place >= 0)] = entry
    return [found[place] for place in sorted(found)]


@cache
def _sample() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads(Path(__file__).with_name("sample.toml").read_text(encoding="utf-8"))
