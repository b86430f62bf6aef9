"""What a model reads when a tool returns something other than a string."""

import dataclasses
import re
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from itertools import islice
from string.templatelib import Template, convert
from typing import Any

MOST_ITEMS = 1_000_000
"""A generator may never end. No model could read this many items."""

# How tables and arrays give all their data. Their `str` leaves out the middle rows.
_EXPORTS = (
    "_asdict",  # A named tuple, or a row from SQLAlchemy.
    "to_csv",  # pandas.
    "to_dicts",  # Polars.
    "to_pylist",  # Arrow.
    "tolist",  # NumPy.
)


def as_text(value: Any) -> str:
    """Raises `TypeError` for a value that has no data that could be shown."""
    from pydantic_core import to_json

    data = _as_data(value)
    return data if isinstance(data, str) else to_json(data, fallback=_written_out).decode()


async def collect(items: AsyncIterable[Any]) -> list[Any]:
    collected = []
    async for item in items:
        collected.append(item)
        _require_an_end(collected)
    return collected


def _as_data(value: Any) -> Any:
    """The value as dicts and lists, as far as Pydantic would not get all its data by itself."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Template):
        return "".join(part if isinstance(part, str) else _filled_in(part) for part in value)
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="backslashreplace")
    if hasattr(type(value), "__pydantic_serializer__"):
        return value
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {f.name: _as_data(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if getattr(getattr(value, "dtype", None), "kind", "") in ("M", "m"):
        value = value.astype(str)  # NumPy would give its dates and durations as nanoseconds.
    if hasattr(type(value), "raise_for_status") and isinstance(value.text, str):
        return {"status": value.status_code, "text": value.text}  # From requests or httpx.
    for export in _EXPORTS:
        if hasattr(type(value), export):
            return _as_data(getattr(value, export)())
    if isinstance(value, Mapping):
        return {key: _as_data(item) for key, item in value.items()}
    if not isinstance(value, Iterable) or _has_own_text(value):
        return value
    keys = getattr(value, "keys", None)
    if keys and isinstance(value, Sequence):  # A `sqlite3.Row`.
        columns = list(zip(keys(), map(_as_data, value), strict=True))
        # A join can give two columns one name.
        return dict(columns) if len(dict(columns)) == len(columns) else columns
    if keys:
        return _as_data(dict(value))
    return _require_an_end([_as_data(item) for item in islice(value, MOST_ITEMS + 1)])


def _filled_in(part: Any) -> str:
    """A `{...}` of a t-string, as an f-string would have it."""
    value = _as_data(part.value) if isinstance(part.value, Template) else part.value
    return format(convert(value, part.conversion), part.format_spec)


def _has_own_text(value: object) -> bool:
    return type(value).__str__ is not object.__str__


def _written_out(value: Any) -> Any:
    """For what Pydantic has no JSON for, at any depth."""
    if (data := _as_data(value)) is not value:
        return data
    text = str(value)
    if re.fullmatch(r"<.* at 0x[\da-fA-F]+>", text):
        # Its attributes are not sent in its place, since one of them could be a key.
        raise TypeError(f"{text} has no data to show. Return text, a dict or a dataclass")
    return text


def _require_an_end(items: list[Any]) -> list[Any]:
    if len(items) > MOST_ITEMS:
        raise ValueError(f"It has more than {MOST_ITEMS:,} items")
    return items
