"""Reads as much of JSON Schema as the practice model needs."""

from typing import Any

from py_agent.practice.situation import as_text
from py_agent.wire import Json
from py_agent.wire.lenient import obj, objs, parse, string

_TYPES: dict[str, list[type]] = {
    "string": [str],
    "integer": [int],
    "number": [int, float],
    "boolean": [bool],
}


def resolved(schema: Any, root: Json) -> Json:
    """The schema with its reference followed, `X | None` read as `X`, and a `type` set."""
    found = obj(schema)
    options = objs(found.get("anyOf") or found.get("oneOf") or found.get("allOf"))
    found = next((option for option in options if option.get("type") != "null"), {}) | found
    name = string(found.get("$ref")).rpartition("/")[2]
    found = obj(obj(root.get("$defs") or root.get("definitions")).get(name)) | found
    kinds = found["type"] if isinstance(found.get("type"), list) else [found.get("type")]
    usual = "object" if "properties" in found else "string"
    kind = next((k for k in kinds if isinstance(k, str) and k != "null"), usual)
    nullable = "null" in kinds or any(option.get("type") == "null" for option in options)
    choices = [found["const"]] if "const" in found else found.get("enum")
    choices = choices if isinstance(choices, list) else []
    return found | {"type": kind, "nullable": nullable, "enum": choices}


def properties(schema: Json, root: Json | None = None) -> dict[str, Json]:
    return {k: resolved(v, root or schema) for k, v in obj(schema.get("properties")).items()}


def required(schema: Json) -> list[str]:
    names = schema.get("required")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def is_number(schema: Json) -> bool:
    return schema["type"] in ("number", "integer")


def fitted(value: Any, schema: Json) -> Any:
    """The value as the schema's type, where it can be read as that: `"1,200"` as `1200`."""
    if schema["type"] == "string" and type(value) in (int, float):
        return as_text(value)
    if is_number(schema) and isinstance(value, str):
        number = parse(value.replace(",", ""))
        value = number if type(number) in (int, float) else value
    if schema["type"] == "integer" and isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def allows(schema: Json, value: Any) -> bool:
    """Whether it is a string, number or boolean of the schema's type, and among any choices."""
    return type(value) in _TYPES.get(schema["type"], []) and value in (schema["enum"] or [value])


def only_text_field(schema: Json) -> str | None:
    """The name of the one argument that a tool needs, if that is a string."""
    fields = properties(schema)
    needed = required(schema) or list(fields)
    is_text = len(needed) == 1 and fields.get(needed[0], {}).get("type") == "string"
    return needed[0] if is_text else None
