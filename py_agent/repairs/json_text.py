"""Finds JSON in a model's text, with words around it or written as Python would write it."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

_OPENING = re.compile(
    r"""\{\s*["']"""
    # In a sentence, "[1]" is a footnote. A list of one number counts only where it stands apart.
    r"""|\[\s*(?:["'{\[]|-?[\d.]+\s*,)"""
    r"|(?:^|(?<=[:`>\]]))[ \t]*\[\s*(?:[-\d\]]|true|false|null)",
    re.MULTILINE,
)
_STRING = re.compile(r'''(?s)("""|"|\'\'\'|\')(?:(?!\1)[^\\]|\\.)*+\1''')
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|[][{}"]""", re.DOTALL)
_FENCED = re.compile(r"```(?:\w*[ \t]*\r?\n|json\b)?(.*?)```", re.DOTALL)
_WORDS = {"true": True, "false": False, "null": None}


def parse(text: str) -> Any:
    """The value of JSON, or of a Python literal such as `{'a': None}`. Raises `ValueError`."""
    from pydantic_core import from_json

    try:
        return from_json(text)  # Unlike `json`, it has a limit on nesting.
    except ValueError:
        return _plain(_expression(text))


def keywords(text: str) -> dict[str, Any]:
    """The values in `city="Oslo", days=2`. Raises `ValueError`."""
    match _expression(f"call({text})"):
        case ast.Call(ast.Name(), [], given) if all(keyword.arg for keyword in given):
            return {str(keyword.arg): _plain(keyword.value) for keyword in given}
    raise ValueError("These are not keyword arguments")


def is_value(text: str) -> bool:
    """Whether `parse` can read all of the text."""
    try:
        parse(text)
    except ValueError:
        return False
    return True


def is_python(text: str) -> bool:
    """Whether all of the text is one Python expression."""
    try:
        _expression(text)
    except ValueError:
        return False
    return True


def only_value_in(text: str) -> str:
    """The one JSON value in a text, or the text itself if it has none or is one."""
    if is_value(text):
        return text
    found = [text[start:end] for start, end in spans_in(text)] or _FENCED.findall(text)
    if len({"".join(value.split()) for value in found}) > 1:
        raise ValueError("It has several JSON values, and must have just one")
    return found[0] if found else text


def spans_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost object or list is. One that is never closed runs to the end."""
    position = 0
    while opening := _OPENING.search(text, position):
        start = opening.start() + len(opening[0]) - len(opening[0].lstrip())
        position = end_of_value(text, start) or len(text)
        yield start, position


def end_of_value(text: str, start: int) -> int:
    """Where the object or list that opens at `start` is closed, or 0 if it never is."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] == '"':  # A string that never ends.
            break
        depth += {"{": 1, "[": 1, "}": -1, "]": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return 0


def _expression(text: str) -> ast.expr:
    # Python and JSON disagree on other escapes, so their meaning would be a guess.
    if re.search(r"""\\[^nrtu"']""", text.replace("\\\\", "")):
        raise ValueError("It has an unknown escape")
    outline = _STRING.sub("\0", text)
    if re.search(r"#|\0\s*\0", outline):
        raise ValueError("Python would drop a comment, or join two strings")
    # Python's parser recurses on a long run of operators, which would crash Pyodide.
    if len(re.findall(r"[-+~*/.(]", outline)) > 500:
        raise ValueError("It is too complex")
    try:
        return ast.parse(text.strip(), mode="eval").body
    except SyntaxError, RecursionError, MemoryError:
        raise ValueError("It is neither JSON nor a Python literal") from None


def _plain(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.Name(name) if name in _WORDS:
            return _WORDS[name]
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.List(items):
            return [_plain(item) for item in items]
        case ast.Dict(keys, values) if all(isinstance(key, ast.Constant) for key in keys):
            return {_plain(key): _plain(value) for key, value in zip(keys, values, strict=True)}
    raise ValueError("It is neither JSON nor a Python literal")


def write(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
