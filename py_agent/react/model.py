"""A model that only writes text, wrapped so that the loop sees tool calls as usual."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from py_agent.calling.tool import Tool
from py_agent.models.model import Model
from py_agent.react.parser import Action, Answer, Unreadable, parse
from py_agent.repairs import json_text, reasoning
from py_agent.repairs.written_calls import new_call_id
from py_agent.wire import Message, Reply, ToolCall

_END_OF_THINKING = re.compile(r"</think>\s*(?=[*#\s]{0,4}(Thought|Action|Final Answer)\W{0,2}:)")
_REMINDER = (
    'Reply either with "Action:" and "Action Input:" lines and then stop, '
    'or with a line that starts with "Final Answer:".'
)


@dataclass(frozen=True)
class ReActModel:
    model: Model
    tools: Sequence[Tool]
    show_text: Callable[[str], Awaitable[None]] | None
    """Gets an answer once it has been parsed, since part of a raw reply may be made up."""
    _written: list[Message] = field(default_factory=list)
    """A run only appends to its messages, so each is put into the text form just once."""

    async def ask(self, messages: Sequence[Message]) -> Reply:
        self._written.extend(map(write, messages[len(self._written) :]))
        reply = await self.model.ask(self._written)
        if reply.stop in ("truncated", "refused") or not reply.message.text.strip():
            return replace(reply, message=replace(reply.message, tool_calls=()))
        message = read(reply.message, self.tools)
        if self.show_text and not (message.tool_calls or message.fault):
            await self.show_text(message.text)
        return replace(reply, message=message)


def read(reply: Message, tools: Sequence[Tool]) -> Message:
    """A reply in the text form, as an ordinary message."""
    thinking, text = reasoning.split(reply.text)
    if end := _END_OF_THINKING.search(text):
        thinking, text = text[: end.start()].strip(), text[end.end() :]
    parsed = parse(text)
    kept = replace(reply, text=parsed.kept or "Thought:", tool_calls=())
    thinking = thinking or reply.thought
    match parsed:
        case Action(thought=thought):
            return replace(kept, tool_calls=(_call(parsed, tools),), thought=thought or thinking)
        case Answer(text=answer, thought=thought):
            return Message("assistant", answer, thought=thought or thinking)
        case Unreadable(reason=reason):
            return replace(kept, fault=f"{reason} {_REMINDER}")


def write(message: Message) -> Message:
    """A message of the conversation, whichever pattern made it, in the text form."""
    if message.role == "tool":
        return Message("user", "\n".join(f"Observation: {r.content}" for r in message.tool_results))
    if message.role != "assistant" or message.fault.endswith(_REMINDER):
        return message
    if not message.tool_calls:
        return Message("assistant", f"Final Answer: {message.text}")
    if isinstance(parse(message.text), Action):
        return replace(message, tool_calls=())
    thought = [f"Thought: {message.text}"] if message.text else []
    actions = [f"Action: {c.name}\nAction Input: {c.arguments}" for c in message.tool_calls]
    return Message("assistant", "\n".join(thought + actions))


def _call(action: Action, tools: Sequence[Tool]) -> ToolCall:
    # Models vary a name's case, and swap spaces for underscores.
    exact = [tool for tool in tools if tool.name == action.name]
    close = exact or [tool for tool in tools if _loosely(tool.name) == _loosely(action.name)]
    if len(close) != 1:
        return ToolCall(new_call_id(), action.name, action.input or "{}")
    return ToolCall(new_call_id(), close[0].name, _arguments(action.input, close[0]))


def _loosely(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def _arguments(text: str, tool: Tool) -> str:
    """The input as a JSON object. Plain text serves where only one argument could be meant."""
    properties, required = tool.schema["properties"], tool.schema.get("required", [])
    if text.startswith("{"):
        return text
    if not text or not properties or (text.lower() in ("none", "n/a") and not required):
        return "{}"
    if (named := re.match(r"(\w+)\s*[=:]", text)) and named[1] in properties:
        with suppress(ValueError):
            return json_text.write(json_text.keywords(text))
        return text  # The name may or may not be part of the value. The model will be told.
    names = required or list(properties)
    if len(names) != 1:
        return text
    try:
        value = json_text.parse(text)
    except ValueError:
        value = text[1:-1] if re.fullmatch(r"'[^']*'", text) else text
    if properties[names[0]].get("type", "string") == "string" and not isinstance(value, str):
        value = text
    return json_text.write({names[0]: value})
