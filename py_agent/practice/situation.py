"""What the practice model knows when it is asked for a reply, and what it decides to do."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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
class Move:
    """The next reply, before it is put in a protocol and a format."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    thought: str = ""
    stop: Stop | None = None
    raw: bool = False
    error: HttpError | None = None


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


def failed(result: ToolResult) -> bool:
    """Only Anthropic's format marks an error, so the others are told by their text."""
    start = result.content.lstrip()[:5].lower()
    return result.is_error or start == "error" or bool(obj(parse(result.content)).get("error"))
