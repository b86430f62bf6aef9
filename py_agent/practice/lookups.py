"""The built-in rule for a plain lookup: the question names one tool, and what to give it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from py_agent.practice import schemas
from py_agent.practice.situation import call_of
from py_agent.practice.wording import NAME, THING, whole, words_in
from py_agent.wire import ToolCall, ToolSpec

_ASK = "(?:(?:what|how|where) is|what are|get|find|look up|check|show(?: me)?|tell me) "
_TOPIC = r"(?:the |my )?(?:current )?(?P<topic>[a-z]+(?: [a-z]+){0,2}?)"
_ITEM = rf"(?:an? )?{THING}"
_VALUES = rf"(?P<values>{_ITEM}(?:(?:, |,? and ){_ITEM}){{0,20}})"
_NOW = "(?: today| now| right now)?"
_CHOICE = r"(?:,? in (?P<choice>\w+))?"
_FORMS = [
    whole(rf"(?:{_ASK})?{_TOPIC}(?: like)?{_NOW} (?:in|of|for|at) {_VALUES}{_NOW}{_CHOICE}"),
    whole(rf"{_ASK}{_TOPIC} #?(?P<values>[a-z-]*\d[\w-]*)"),
    whole(rf"{_ASK}(?:the )?(?:current )?(?P<topic>[a-z]+){_NOW}"),
    whole(rf"what (?P<topic>time) is it(?: in {_VALUES})?{_NOW}"),
    whole(rf"(?:what|how much) does (?P<values>{_ITEM}) (?P<topic>cost)"),
    whole(r"(?P<topic>[a-z]+(?: [a-z]+){0,3}):? (?P<mark>[\"'])(?P<quoted>[^\"]+)(?P=mark)"),
]
_SEARCHES = [
    whole(r"(?:search for|look up) (?:the )?(?P<query>[^,;.?]+)"),
    whole(rf"{_ASK}the (?P<query>[a-z]+ of {NAME})"),
    whole(rf"(?:who|what) (?:is|was) (?P<query>{NAME})"),
]
_FOLLOW_UP = whole(rf"(?:and|(?:and )?(?:what|how) about)(?: in| for)? (?P<values>{NAME})")

_READING = words_in("get find look up lookup fetch check current tool")
_SEARCHING = words_in("search lookup web internet wikipedia wiki google")
_JOINING = words_in("the a of in")


@dataclass(frozen=True)
class Lookup:
    """The calls for a question, and what it asks for, such as "population"."""

    calls: list[ToolCall]
    topic: str = ""


def read_lookup(question: str, tools: Sequence[ToolSpec], before: Sequence[str]) -> Lookup | None:
    """`before` holds the earlier questions, of which "And in Lima?" takes up the latest."""
    changed: dict[str, str] = {}
    earlier = list(before)
    while (follow_up := _FOLLOW_UP.match(question)) and earlier:
        changed, question = follow_up.groupdict() | changed, earlier.pop()
    for form in _FORMS:
        if (match := form.match(question)) and (
            found := _named(match.groupdict("") | changed, tools)
        ):
            return found
    return None if changed else _search(question, tools)


def _named(asked: dict[str, str], tools: Sequence[ToolSpec]) -> Lookup | None:
    topic = "price" if asked["topic"].lower() == "cost" else asked["topic"]
    values = [asked["quoted"]] if "quoted" in asked else _separated(asked.get("values", ""))
    fitting = [tool for tool in tools if _is_about(tool, topic)]
    fitting = [t for t in fitting if words_in(t.name) - _READING == words_in(topic)] or fitting
    if len(fitting) != 1:
        return None
    tool = fitting[0]
    fields = schemas.properties(tool.parameters)
    chosen = _choices(tool, asked.get("choice", ""))
    if chosen is None:
        return None
    needed = [name for name in schemas.required(tool.parameters) if name not in chosen]
    if not values:
        return None if needed else Lookup([call_of(tool.name, chosen)], topic)
    slots = needed or [name for name in fields if not fields[name]["enum"]]
    if len(slots) != 1 or slots[0] not in fields:
        return None
    if "id" in words_in(slots[0]) and not all(re.search(r"\d", value) for value in values):
        return None
    given = [schemas.fitted(value, fields[slots[0]]) for value in values]
    if not all(schemas.allows(fields[slots[0]], value) for value in given):
        return None
    return Lookup([call_of(tool.name, {slots[0]: v} | chosen) for v in given], topic)


def _separated(values: str) -> list[str]:
    """`Paris, France` is one value, and `Paris, Rome and Oslo` are three."""
    parts = re.split(r",? and |, ", values) if " and " in values else [values]
    return [re.sub(r"^an? ", "", part) for part in parts if part]


def _is_about(tool: ToolSpec, topic: str) -> bool:
    """Whether the topic names the tool, and has no word that the tool's definition lacks."""
    asked, name = words_in(topic) - _JOINING, words_in(tool.name)
    subject = name - _READING - _JOINING
    # A tool that may change something, such as `cancel_order`, has to be named in full.
    is_named = subject & asked if name & _READING else subject <= asked
    return bool(subject and is_named) and asked <= name | words_in(tool.description)


def _choices(tool: ToolSpec, named: str) -> dict[str, object] | None:
    """The value of an enum that the question names, or None if no enum has it."""
    chosen: dict[str, object] = {}
    for name, field in schemas.properties(tool.parameters).items():
        if fitting := [each for each in field["enum"] if str(each).lower() == named.lower()]:
            return {name: fitting[0]}
        # Any unit gives a true answer.
        if (
            field["enum"]
            and words_in(name) == {"unit"}
            and name in schemas.required(tool.parameters)
        ):
            chosen[name] = field["enum"][0]
    return None if named else chosen


def _search(question: str, tools: Sequence[ToolSpec]) -> Lookup | None:
    """A tool such as `web_search` can be asked about anything, and `search_orders` cannot."""
    match = next(filter(None, (form.match(question) for form in _SEARCHES)), None)
    for tool in tools:
        name, field = words_in(tool.name), schemas.only_text_field(tool.parameters)
        is_search = name & _SEARCHING and name <= _SEARCHING | _READING
        if match and field and is_search and not re.search(" (and|then) ", question):
            topic = match["query"].rpartition(" of ")[0]
            return Lookup([call_of(tool.name, {field: match["query"]})], topic)
    return None
