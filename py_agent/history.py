"""The conversation between runs: plain dicts for the user, and messages for the model."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from py_agent.wire import Message, Opaque, ToolCall, ToolResult

Entry = dict[str, Any]


@dataclass
class History:
    entries: list[Entry] = field(default_factory=list)
    """The whole truth about what was said. The user may change it at any time."""
    opaque: list[Opaque] = field(default_factory=list)
    """Providers' own data, oldest first. Its seal names the entry that it belongs to."""

    def replaced(self, entries: Iterable[Mapping[str, Any]]) -> History:
        if isinstance(entries, str | Mapping) or not isinstance(entries, Iterable):
            raise TypeError("chat_history must be a list of dicts with a role and a content.")
        given = list(entries)
        to_messages(given)  # Raises before anything is lost.
        return History([dict(entry) for entry in given], list(self.opaque))

    def messages(self) -> list[Message]:
        """The entries as a conversation that a provider accepts."""
        waiting = defaultdict(list)
        for opaque in reversed(self.opaque):
            waiting[opaque.seal].append(opaque)
        messages = [
            replace(m, opaque=waiting[m.digest].pop()) if waiting.get(m.digest) else m
            for m in to_messages(self.entries)
        ]
        self.opaque = [message.opaque for message in messages if message.opaque]
        return messages

    def extend(self, messages: Sequence[Message]) -> None:
        self.entries.extend(entry for message in messages for entry in _to_entries(message))
        self.opaque.extend(message.opaque for message in messages if message.opaque)


def to_messages(entries: Iterable[Mapping[str, Any]]) -> list[Message]:
    """Raises `ValueError` for a malformed entry. Mends the pairs that a slice or an edit broke."""
    turns: list[tuple[Message, dict[str, ToolResult]]] = []
    for index, entry in enumerate(entries):
        try:
            read = _read(entry)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise ValueError(
                f"chat_history[{index}] cannot be read ({type(error).__name__}: {error}). "
                'Write entries like {"role": "user", "content": "Hello"}.'
            ) from None
        if isinstance(read, ToolResult):
            if turns:
                turns[-1][1][read.call_id] = read
        elif read.text.strip() or read.tool_calls:
            turns.append((read, {}))
    messages: list[Message] = []
    for message, results in turns:
        if message.tool_calls and all(earlier.role == "system" for earlier in messages):
            messages.append(Message("user", "(The start of the conversation was removed.)"))
        messages.append(message)
        if message.tool_calls:
            paired = tuple(_result_of(call, results) for call in message.tool_calls)
            messages.append(Message("tool", tool_results=paired))
    return messages


def _result_of(call: ToolCall, results: Mapping[str, ToolResult]) -> ToolResult:
    missing = ToolResult(call.id, call.name, "(This result was removed.)")
    return replace(results.get(call.id, missing), name=call.name)


def _read(entry: Mapping[str, Any]) -> Message | ToolResult:
    role, content = entry["role"].strip().lower(), entry.get("content")
    if content is None and entry.get("tool_calls"):
        content = ""
    if not isinstance(content, str):
        raise ValueError("its content must be a string")
    if role == "tool":
        return ToolResult(entry["tool_call_id"], "", content, bool(entry.get("is_error")))
    if role == "assistant":
        return Message("assistant", content, tuple(map(_read_call, entry.get("tool_calls") or ())))
    if role not in ("user", "system"):
        raise ValueError("its role must be user, assistant, tool or system")
    return Message(role, content)


def _read_call(call: Mapping[str, Any]) -> ToolCall:
    function = call.get("function", call)  # A history from the OpenAI SDK nests these two.
    name, arguments = function["name"], function.get("arguments") or "{}"
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return ToolCall(str(call["id"]), str(name), text)


def _to_entries(message: Message) -> list[Entry]:
    if message.role == "tool":
        return [
            {"role": "tool", "content": result.content, "tool_call_id": result.call_id}
            | ({"is_error": True} if result.is_error else {})
            for result in message.tool_results
        ]
    entry: Entry = {"role": message.role, "content": message.text}
    calls = [{"id": c.id, "name": c.name, "arguments": c.arguments} for c in message.tool_calls]
    return [entry | {"tool_calls": calls} if calls else entry]
