"""Reading JSON of unknown quality. Servers send null, or nothing, where their docs promise more."""

import json
from typing import Any

from py_agent.wire.types import Json


def parse(text: str | bytes) -> Any:
    """The JSON value in `text`, or None if there is none."""
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None


def obj(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def objs(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def count(value: object) -> int:
    return max(value, 0) if isinstance(value, int) else 0


def number(value: object) -> float | None:
    return value if isinstance(value, int | float) else None


def text_of(content: object) -> str:
    """The text of a message's content, which is a string or a list of parts."""
    if isinstance(content, list):
        return "\n".join(
            string(part.get("text") or part.get("refusal"))
            or ("" if "text" in part else f"[{string(part.get('type'))}]")
            for part in objs(content)
        )
    if content is None or isinstance(content, str):
        return content or ""
    return json.dumps(content, ensure_ascii=False)


def arguments_of(value: object) -> str:
    """A call's arguments as JSON text. For a call without any, servers send "" or null."""
    if value is None or isinstance(value, str):
        return "{}" if (value or "").strip() in ("", "null") else value or ""
    return json.dumps(value, ensure_ascii=False)


def error_of(body: object) -> Json:
    """The error object in a body, or {}. Gemini wraps the body in a list; Ollama sends a string."""
    found = obj(body[0] if isinstance(body, list) and body else body)
    error = found.get("error")
    if isinstance(error, str) and error:
        return {"message": error}
    return obj(error) or (found if "error" in (found.get("type"), found.get("object")) else {})


def append(target: Json, name: str, piece: object) -> str:
    """Add a streamed piece to the text at `target[name]`, and give the piece."""
    if not (isinstance(piece, str) and piece):
        return ""
    # With the text out of the dict, CPython grows it in place and does not copy it each time.
    text = string(target.pop(name, ""))
    text += piece
    target[name] = text
    return piece
