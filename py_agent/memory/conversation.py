"""The conversation: plain dicts for the user, and messages for the model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from py_agent.results import Step
from py_agent.usage import Charge, Usage
from py_agent.wire import Message, Opaque, ToolCall, ToolResult
from py_agent.wire.lenient import arguments_of

Entry = dict[str, Any]


@dataclass
class Conversation:
    entries: list[Entry] = field(default_factory=list)
    """The whole truth about what was said. The user may change it at any time."""
    opaque: list[Opaque] = field(default_factory=list)
    """Providers' own data, oldest first. Its seal names the entry that it belongs to."""

    def with_entries(self, entries: Iterable[Mapping[str, Any]]) -> Conversation:
        if isinstance(entries, str | Mapping) or not isinstance(entries, Iterable):
            raise TypeError("chat_history must be a list of dicts with a role and a content.")
        given = list(entries)
        to_messages(given)  # Raises before anything is lost.
        return Conversation([dict(entry) for entry in given], list(self.opaque))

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

    def begin(self, question: Message) -> Exchange:
        earlier = self.messages()
        return Exchange([*earlier, question], start=len(earlier), saved_up_to=len(earlier))


@dataclass
class Exchange:
    """The conversation as one run sees it. Runs that overlap each have their own."""

    messages: list[Message]
    """The list that the loop sends and appends to. All that is saved or reported comes from it."""
    start: int
    """Where the run's own messages begin."""
    saved_up_to: int
    is_answered: bool = False
    saved: list[Entry] = field(default_factory=list)

    def save_to(self, conversation: Conversation) -> list[Entry]:
        """Adds the messages that are new since the last call, and gives all that it has added.

        With no answer yet, it stops at the last tool result. What follows that had no effect.
        """
        end = len(self.messages)
        while not self.is_answered and end > self.saved_up_to:
            if self.messages[end - 1].role == "tool":
                break
            end -= 1
        if new := self.messages[self.saved_up_to : end]:
            entries = [entry for message in new for entry in _to_entries(message)]
            # Another run may have ended meanwhile. This exchange stays in one piece.
            last = self.saved[-1] if self.saved else None
            ours = [index for index, entry in enumerate(conversation.entries) if entry is last]
            at = ours[0] + 1 if ours else len(conversation.entries)
            conversation.entries[at:at] = entries
            conversation.opaque += [message.opaque for message in new if message.opaque]
            self.saved += entries
            self.saved_up_to = end
        return self.saved

    def steps(self, charges: Sequence[Charge]) -> list[Step]:
        """The run's replies, each with its results. There is a charge for each reply."""
        steps: list[Step] = []
        for m in self.messages[self.start :]:
            if m.role == "assistant":
                usage = Usage([charges[len(steps)]])
                steps.append(Step(m.text, m.thought, m.tool_calls, (), usage))
            elif m.role == "tool":
                steps[-1] = replace(steps[-1], tool_results=m.tool_results)
        return steps


def to_messages(entries: Iterable[Mapping[str, Any]]) -> list[Message]:
    """Raises `ValueError` for a malformed entry. Gives a call that lost its result a note."""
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
        return ToolResult(str(entry["tool_call_id"]), "", content, bool(entry.get("is_error")))
    if role == "assistant":
        calls = tuple(map(_read_call, entry.get("tool_calls") or ()))
        return Message("assistant", content, calls, fault=str(entry.get("fault", "")))
    if role not in ("user", "system"):
        raise ValueError("its role must be user, assistant, tool or system")
    return Message(role, content)


def _read_call(call: Mapping[str, Any]) -> ToolCall:
    function = call.get("function", call)  # A history from the OpenAI SDK nests these two.
    return ToolCall(str(call["id"]), str(function["name"]), arguments_of(function.get("arguments")))


def _to_entries(message: Message) -> list[Entry]:
    if message.role == "tool":
        return [
            {"role": "tool", "content": result.content, "tool_call_id": result.call_id}
            | ({"is_error": True} if result.is_error else {})
            for result in message.tool_results
        ]
    entry: Entry = {"role": message.role, "content": message.text}
    if message.fault:
        entry["fault"] = message.fault
    calls = [{"id": c.id, "name": c.name, "arguments": c.arguments} for c in message.tool_calls]
    return [entry | {"tool_calls": calls} if calls else entry]
