"""What the practice model knows when it is asked for a reply, and what it decides to do."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from py_agent.wire import Json, Message, Request, Stop, ToolCall, ToolResult, ToolSpec, safe_name
from py_agent.wire.lenient import obj, parse


@dataclass(frozen=True)
class Turn:
    """One of the model's replies to the question, with the result of each of its calls."""

    calls: tuple[ToolCall, ...] = ()
    results: tuple[ToolResult, ...] = ()


@dataclass(frozen=True)
class Situation:
    """A request, split at the user's latest question."""

    question: str
    turns: tuple[Turn, ...]
    earlier: tuple[Message, ...]
    system: str
    tools: tuple[ToolSpec, ...]
    output_schema: Json | None = None
    tool_choice: str | None = None
    one_at_a_time: bool = False
    """Whether calls that could be parallel must each have a turn."""

    @property
    def results(self) -> list[ToolResult]:
        return [result for turn in self.turns for result in turn.results]

    def tool(self, name: str) -> ToolSpec | None:
        return next((tool for tool in self.tools if same_name(tool.name, name)), None)


@dataclass(frozen=True)
class HttpError:
    """A scripted failure. `times` is how often one request fails, and 0 is always."""

    status: int
    message: str = ""
    code: str | None = None
    retry_after: float | None = None
    times: int = 0


@dataclass(frozen=True)
class Source:
    """What made a reply: a line of a script, a built-in rule, or the lack of any rule."""

    kind: Literal["script", "built_in", "none"]
    name: str = ""
    """The script's file name, or the built-in rule's name."""
    line: int = 0


@dataclass(frozen=True)
class Move:
    """The next reply, before it is put in a protocol and a format."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    thought: str = ""
    stop: Stop | None = None
    raw: bool = False
    error: HttpError | None = None
    source: Source | None = None


def situation_of(request: Request) -> Situation:
    messages = request.messages
    asked = max((i for i, message in enumerate(messages) if _is_question(message)), default=-1)
    system = "\n".join([request.system, *(m.text for m in messages if m.role == "system")])
    return Situation(
        messages[asked].text if asked >= 0 else "",
        _turns(messages[asked + 1 :]),
        tuple(messages[: max(asked, 0)]),
        system,
        () if request.settings.tool_choice == "none" else tuple(request.tools),
        _schema_in(system) if request.output_schema is None else request.output_schema,
        request.settings.tool_choice,
    )


def _is_question(message: Message) -> bool:
    """A complaint about the form of an answer carries the same question on."""
    return message.role == "user" and "does not follow the schema" not in message.text


def _schema_in(prompt: str) -> Json | None:
    """The schema after words such as "answer as JSON that follows this schema:"."""
    asked = re.search(r"JSON[^\n{]{0,80}schema[^{]{0,80}\{", prompt)
    return (obj(json_at(prompt, asked.end() - 1)) or None) if asked else None


def json_at(text: str, start: int) -> Any:
    """The JSON value that starts at this place in a text, or None."""
    try:
        return json.JSONDecoder().raw_decode(text, start)[0]
    except ValueError, RecursionError:
        return None


def _turns(messages: Sequence[Message]) -> tuple[Turn, ...]:
    replies: list[tuple[Message, dict[str, ToolResult]]] = []
    for message in messages:
        if message.role == "assistant":
            replies.append((message, {}))
        elif replies:
            replies[-1][1].update((result.call_id, result) for result in message.tool_results)
    # Results may come in any order, so each is found by its call's id.
    return tuple(
        Turn(reply.tool_calls, tuple(results[c.id] for c in reply.tool_calls if c.id in results))
        for reply, results in replies
    )


def call_of(name: str, arguments: Any) -> ToolCall:
    """A call that has no id yet. Arguments given as a string are sent as they are."""
    return ToolCall("", name, as_text(arguments))


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def same_name(one: str, other: str) -> bool:
    return safe_name(one).lower() == safe_name(other).lower()


def same_calls(meant: Sequence[ToolCall], made: Sequence[ToolCall]) -> bool:
    """Whether the conversation holds the calls that a rule makes, and not someone else's."""
    return len(meant) == len(made) and all(map(_same_call, meant, made, strict=True))


def _same_call(meant: ToolCall, made: ToolCall) -> bool:
    if not same_name(meant.name, made.name):
        return False
    arguments = parse(meant.arguments)
    if not isinstance(arguments, dict):
        return True  # Anthropic's format cannot carry broken arguments as they were written.
    # In ReAct, a tool's one argument may be written as plain text.
    as_plain_text = [as_text(value).strip() for value in arguments.values()]
    return arguments == parse(made.arguments or "{}") or as_plain_text == [made.arguments.strip()]


def failed(result: ToolResult) -> bool:
    """Only Anthropic's format marks an error, so the others are told by their text."""
    start = result.content.lstrip()[:5].lower()
    return result.is_error or start == "error" or bool(obj(parse(result.content)).get("error"))
