"""What the server sides of the three formats have in common."""

import re

from py_agent.wire.lenient import obj, string
from py_agent.wire.types import BadRequest, Json, Reply, ToolSpec, digest_of


def pieces(text: str) -> list[str]:
    """Text cut at about the size of tokens, to be streamed."""
    return re.findall(r"\s?\S{1,12}|\s+", text)


def reply_id(reply: Reply) -> str:
    """The same for the same exchange, so that the output of a build can be reproduced."""
    return reply.id or digest_of(reply.message.digest, reply.usage and reply.usage.input_tokens)


def read_tool(tool: Json, schema_field: str) -> ToolSpec:
    name = string(tool.get("name") or tool.get("type"))  # A built-in tool has only a type.
    return ToolSpec(name, string(tool.get("description")), obj(tool.get(schema_field)))


def read_schema(format: Json) -> Json | None:
    """The schema in a request's output format. `{}` is any JSON, and None is plain text."""
    if format.get("type") not in ("json_schema", "json_object"):
        return None
    return obj((obj(format.get("json_schema")) or format).get("schema"))


def objects_at(parent: Json, name: str, path: str = "", required: bool = False) -> list[Json]:
    """The list of objects at `parent[name]`. Raises `BadRequest` if something else is there."""
    value, where = parent.get(name), path + name
    if required and not value:
        raise BadRequest(f"'{where}' is required, and must not be empty.", where)
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise BadRequest(f"'{where}' must be a list of objects.", where)
    return value


def require(parent: Json, name: str, path: str, hint: str = "") -> None:
    if parent.get(name) is None:
        raise BadRequest(f"'{path}{name}' is required. {hint}".strip(), path + name)


def check_pattern(value: object, pattern: str, where: str) -> None:
    if not re.fullmatch(pattern, string(value)):
        raise BadRequest(f"'{where}' is {value!r}, which does not match ^{pattern}$.", where)
