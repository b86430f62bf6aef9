"""Finds the numbers in a tool result."""

import re

from py_agent.wire.lenient import obj, parse

_NUMBER = re.compile(
    r"(?<![\w.])(-?(?:\d{1,3}(?:,\d{3}){1,30}(?!\d)|\d{1,200}|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d\d?)?)"
    r"(?: (thousand|million|billion)\b)?"
)
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}


def numbers_in(text: str) -> list[int | float]:
    """Each number in digits, such as `-3`, `1,200` or `13.9 million`."""
    found: list[int | float] = []
    for written, scale in _NUMBER.findall(text):
        digits = written.replace(",", "")
        value = float(digits) if "." in digits or "e" in digits else int(digits)
        found.append(round(value * _SCALES[scale]) if scale else value)
    return found


def number_called(name: str, result: str) -> int | float | None:
    """The field with this name, or the only number between the name and its sentence's end."""
    if fields := obj(parse(result)):
        return only_number(str(fields.get(name, "")))
    said = re.findall(rf"(?im)\b{re.escape(name)}\b(.*?)(?:\.\s|$)", result)
    return only_number(" ".join(said))


def only_number(text: str) -> int | float | None:
    """None if there are several, since choosing one would be a guess."""
    numbers = numbers_in(text)
    return numbers[0] if len(numbers) == 1 else None
