"""Tool calls that a model wrote as text, because its server did not recognise them."""

import os
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from py_agent.repairs import json_text
from py_agent.wire import Message, Request, ToolCall, safe_name
from py_agent.wire.lenient import arguments_of

MARK = re.compile(
    # As in <tool_call>, <|tool_call_start|>, <|DSML|invoke, <function=name> and [TOOL_CALLS].
    r"<[\w:|\uff5c/]{0,12}?(tool[_▁]?call|function[=_ ]call|function=|invoke |python_tag)"
    r"|\[TOOL_(CALLS|REQUEST)\]|to=functions\.|<\|open\|>tools",
    re.IGNORECASE,
)
"""What models are trained to put around a call."""

_AROUND_JSON = re.compile(
    r"</?\|?(tool_calls?|tools|function_call|python_tag)\|?>|\[TOOL_CALLS\]|```(json)?|[\s,;]"
)
_NAME_THEN_JSON = re.compile(
    r"\s*(?:<function=([\w-]+)>|\[TOOL_CALLS\]([\w-]+)(?:\[ARGS\])?)(\{.*\})(?:</function>)?\s*",
    re.DOTALL,
)
_NAMES = ("name", "tool", "tool_name", "function", "action")
_ARGUMENTS = ("arguments", "parameters", "args", "input", "tool_input", "action_input")
_HOW = (
    "To use a tool, make a real tool call, or reply with nothing but "
    '{"name": "THE TOOL", "arguments": {...}}.'
)
NOT_RUN = f"You wrote a tool call as text, and it did not run. {_HOW}"
UNCLEAR = f"{NOT_RUN} If that text was your answer, send it again."


def read(message: Message, request: Request, answer_fields: Collection[str]) -> Message:
    """Gives the message real calls if it is nothing but calls, and a fault if that is unclear."""
    names = {safe_name(tool.name): tool.name for tool in request.tools}
    names |= {tool.name: tool.name for tool in request.tools}
    text = message.text
    if named := _NAME_THEN_JSON.fullmatch(text):
        text = f'{{"name": "{named[1] or named[2]}", "arguments": {named[3]}}}'

    calls: list[ToolCall] = []
    around, position = "", 0  # All the text that is no call.
    for start, end in json_text.spans_in(text):
        if found := _calls_in(text[start:end], names, answer_fields):
            calls += found
            around, position = around + text[position:start], end
    around += text[position:]
    if calls and not _AROUND_JSON.sub("", around):
        return replace(message, text="", tool_calls=tuple(calls))

    any_name = "|".join(map(re.escape, names))
    unquoted = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    for mark in MARK.finditer(unquoted):
        if re.search(rf"[^\w ]({any_name})\b", unquoted[mark.end() - 1 : mark.end() + 120]):
            return replace(message, fault=NOT_RUN)
    # What is left may be a call, or an example of one. The model will repeat an example.
    was_asked = any(earlier.fault == UNCLEAR for earlier in request.messages[-2:])
    if not was_asked and (calls or _looks_like_a_call(text, any_name, answer_fields)):
        return replace(message, fault=UNCLEAR)
    return message


def new_call_id() -> str:
    """For a call that no server has given an id."""
    return f"call_{os.urandom(6).hex()}"


def _looks_like_a_call(text: str, any_name: str, answer_fields: Collection[str]) -> bool:
    """Such as one in Python, one that is broken, or one that names no real tool."""
    bare = re.sub(r"```\w*", "", text).strip()
    for code in (bare, bare.rpartition("\n")[2]):
        if re.match(rf"(\[|print\()?(\w+\.)?({any_name})\(", code) and json_text.is_python(code):
            return True
    named = rf"""\[?\s*\{{\s*"name":\s*"(({any_name})"|\w+",\s*"arguments":\s*\{{)"""
    return bool(MARK.match(bare) or ("name" not in answer_fields and re.match(named, bare)))


def _calls_in(text: str, names: dict[str, str], answer_fields: Collection[str]) -> list[ToolCall]:
    try:
        value = json_text.parse(text)
    except ValueError:
        return []
    if isinstance(value, dict) and list(value) == ["tool_calls"]:
        value = value["tool_calls"]
    items = value if isinstance(value, list) else [value]
    calls = [_call(item, names, answer_fields) for item in items]
    return [call for call in calls if call] if all(calls) else []


def _call(item: Any, names: dict[str, str], answer_fields: Collection[str]) -> ToolCall | None:
    if not isinstance(item, dict) or all(key in answer_fields for key in item):
        return None
    fields = {key: value for key, value in item.items() if key not in ("type", "id")}
    for wrapper in ("function", "function_call", "tool_call"):
        if list(fields) == [wrapper] and isinstance(fields[wrapper], dict):
            fields = fields[wrapper]
    match [fields.get(key) for key in _NAMES if key in fields], len(fields):
        case [str(name)], 2 if name.removeprefix("functions.") in names:
            for arguments in (fields[key] for key in _ARGUMENTS if key in fields):
                name = names[name.removeprefix("functions.")]
                return ToolCall(new_call_id(), name, arguments_of(arguments))
    return None
