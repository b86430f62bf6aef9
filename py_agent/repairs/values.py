"""Validates arguments or an answer that did not fit their schema exactly."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from py_agent.repairs import json_text

if TYPE_CHECKING:
    from pydantic import TypeAdapter, ValidationError

_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")
_MOST_REASONS = 10
_MOST_ROUNDS = 5
"""A string may hold a list of strings that each hold an object. Each level takes one round."""


def validate_leniently(adapter: TypeAdapter[Any], text: str, is_answer: bool) -> Any:
    """Raises `ValueError` with each reason, in words for the model."""
    from pydantic import ValidationError

    for _ in range(_MOST_ROUNDS):
        try:
            value = adapter.validate_json(text)
        except ValidationError as error:
            reasons, decoded = _reasons(error), _decoded(text, error)
            if decoded is None:
                break
            text = decoded
        else:
            if reasons := _misplaced(adapter, text, value, is_answer):
                break
            return value
    raise ValueError("; ".join(reasons[:_MOST_REASONS]))


def _reasons(error: ValidationError) -> list[str]:
    return [f"{_path(each['loc'])}: {each['msg']}".removeprefix(": ") for each in error.errors()]


def _path(location: tuple[int | str, ...]) -> str:
    return ".".join(map(str, location))


def _decoded(text: str, error: ValidationError) -> str | None:
    """The JSON with each refused string decoded, if it holds a list, an object or null."""
    try:
        root = [json_text.parse(text)]
    except ValueError:
        return None
    changed = False
    for reason in error.errors():
        changed |= reason["type"] == "json_invalid"  # It was a Python literal.
        holder, key = _holder(root, (0, *reason["loc"]))
        if isinstance(holder[key], str) and holder[key] == reason["input"]:
            with suppress(ValueError):
                if isinstance(value := json_text.parse(holder[key]), list | dict | None):
                    holder[key], changed = value, True
    return json_text.write(root[0]) if changed else None


def _holder(node: Any, location: tuple[int | str, ...]) -> tuple[Any, Any]:
    """The container and key at a location. Pydantic also puts the names of types in one."""
    holder: Any = node
    key = location[0]
    for step in location:
        if (isinstance(node, dict) and step in node) or (
            isinstance(node, list) and isinstance(step, int) and step < len(node)
        ):
            holder, key = node, step
            node = holder[key]
    return holder, key


def _misplaced(adapter: TypeAdapter[Any], text: str, value: Any, is_answer: bool) -> list[str]:
    """Pydantic ignores an unknown field. That is harmless unless a real field was left out too.

    Then the data is probably under the wrong name, as in `{"result": {...}}`, and would be lost.
    A tool never runs on that risk. An answer may have an extra field beside some of the real ones.
    """
    from difflib import get_close_matches

    from pydantic import ValidationError

    try:
        adapter.validate_json(text, extra="forbid")
    except ValidationError as error:
        unknown = [each["loc"] for each in error.errors() if each["type"] in _UNKNOWN_FIELD]
    else:
        return []
    given, kept = json_text.parse(text), adapter.dump_python(value, by_alias=True, warnings=False)
    # A TypedDict has no defaults, so only its schema shows what was left out.
    fields = adapter.json_schema().get("properties", {}) if isinstance(value, dict) else {}
    reasons = []
    for location in unknown:
        given_object, name = _holder([given], (0, *location))
        holder, key = _holder([kept], (0, *location[:-1]))
        kept_object = holder[key] if isinstance(holder[key], dict) else {}
        known = [*kept_object, *(fields if len(location) == 1 else ())]
        missing = [field for field in known if field not in given_object]
        if is_answer and len(missing) < len(known) and not isinstance(given_object[name], dict):
            missing = get_close_matches(str(name).lower(), missing)
        if missing and name not in kept_object:
            reasons.append(
                f"{_path(location)}: There is no such field. "
                f"The fields that were not given are: {', '.join(dict.fromkeys(missing))}"
            )
    return reasons
