"""Fills a script's placeholders, such as `{result.city}`, from what the conversation holds."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from py_agent.practice.numbers import numbers_in
from py_agent.practice.situation import as_text
from py_agent.wire.lenient import parse

BUILT_IN = ("result", "results", "error", "question", "step")
FILTERS: dict[str, Callable[[str], Any]] = {
    "number": lambda text: numbers_in(text)[0],
    "sentence": lambda text: re.split(r"(?<=[.!?])\s", text.strip(), maxsplit=1)[0],
}
_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)((?:\.[\w-]+)*)(?: ?\| ?(\w+))?\}")


def name_for(tool: str) -> str:
    """The placeholder for a tool's latest result."""
    return re.sub(r"\W", "_", tool)


def placeholders(template: Any) -> Iterator[tuple[str, str | None]]:
    """The name and filter of each placeholder in text, or in the lists and tables around it."""
    if isinstance(template, str):
        yield from ((match[1], match[3]) for match in _PLACEHOLDER.finditer(template))
    elif isinstance(template, list | dict):
        for item in template.values() if isinstance(template, dict) else template:
            yield from placeholders(item)


def fill_text(template: str, values: Mapping[str, str]) -> str:
    """Raises `LookupError` if the conversation does not hold what a placeholder asks for."""

    def text_for(match: re.Match[str]) -> str:
        text = as_text(_value(match, values))
        # A result that is a sentence already has the full stop that the script puts after it.
        return text.removesuffix(".") if template.startswith(".", match.end()) else text

    return _PLACEHOLDER.sub(text_for, template)


def fill(template: Any, values: Mapping[str, str]) -> Any:
    """Fill the text in a JSON value. A placeholder that stands alone keeps its JSON type."""
    if isinstance(template, dict):
        return {key: fill(item, values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, values) for item in template]
    if not isinstance(template, str):
        return template
    alone = _PLACEHOLDER.fullmatch(template)
    return _value(alone, values) if alone else fill_text(template, values)


def _value(match: re.Match[str], values: Mapping[str, str]) -> Any:
    name, path, filter = match.groups()
    value: Any = values[name]
    for key in path.split(".")[1:]:
        value = parse(value) if isinstance(value, str) else value
        if isinstance(value, list) and key.removeprefix("-").isdecimal():
            value = value[int(key)]
        elif isinstance(value, dict):
            value = value[key]
        else:
            raise LookupError(match[0])
    return FILTERS[filter](as_text(value)) if filter else value
