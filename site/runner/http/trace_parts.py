"""A conversation as the trace shows it: a flat list of parts."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from py_agent.practice.react import situation_in
from py_agent.react import parser as react_parser
from py_agent.wire import Message, Request, ToolSpec

Part = dict[str, str]
"""Described in `web/src/run/events.ts`."""

_OBSERVATION = re.compile(r"^[ \t*]*Observation(?: \d+)?\**:\**", re.MULTILINE | re.IGNORECASE)
_TURN = re.compile(r"^(?=(?:Thought|Action)(?: \d+)?:)", re.MULTILINE)


def parts_sent(request: Request) -> list[Part]:
    system = [Message("system", request.system)] if request.system else []
    return parts_of([*system, *request.messages])


def parts_of(messages: Iterable[Message]) -> list[Part]:
    parts: list[Part] = []
    for message in messages:
        parts += [*_parts(message, parts[-1] if parts else {})]
    return parts


def react_tools(request: Request) -> list[ToolSpec] | None:
    """The tools that a ReAct prompt describes, or None for any other request."""
    situation = situation_in(replace(request, messages=request.messages[:1]))
    if situation is None:
        return None

    def takes_plain_text(tool: ToolSpec) -> bool:
        guessed = "guessed" in tool.parameters and "JSON" not in situation.system
        return guessed and len(tool.parameters["properties"]) == 1

    return [replace(t, parameters={}) if takes_plain_text(t) else t for t in situation.tools]


def _parts(message: Message, last: Part) -> Iterator[Part]:
    for result in message.tool_results:
        yield {
            "kind": "tool_result",
            "text": result.content,
            "name": result.name,
            "id": result.call_id,
        }
    if message.thought:
        yield {"kind": "thought", "text": message.thought}
    if message.text:
        kind = "user" if message.role == "tool" else message.role
        yield from _as_react(message, last) or [{"kind": kind, "text": message.text}]
    for call in message.tool_calls:
        yield {"kind": "tool_call", "text": call.arguments, "name": call.name, "id": call.id}


def _as_react(message: Message, last: Part) -> list[Part]:
    """ReAct's text as the thoughts, calls and results that it stands for. Other text has none."""
    if message.role == "assistant" and not message.tool_calls:
        return _said(message.text)
    if message.role != "user":
        return []
    label = _OBSERVATION.match(message.text.lstrip())
    if label and last.get("kind") == "tool_call":
        return [_result(last, message.text.lstrip()[label.end() :])]
    return _scratchpad(message.text) if "Action Input" in message.text else []


@lru_cache(maxsize=1024)  # Each request repeats all the replies before it.
def _said(text: str) -> list[Part]:
    match react_parser.parse(text):
        case react_parser.Action(kept, thought, name, given) if given or "Action Input" in kept:
            # ReAct has no call ids. This one stays the same however the conversation is trimmed.
            id = f"react {zlib.crc32(repr((name, given)).encode())}"
            part = {"kind": "tool_call", "text": given, "name": name, "id": id}
        case react_parser.Answer(_, thought, answer):
            part = {"kind": "assistant", "text": answer}
        case _:
            return []
    return [{"kind": "thought", "text": thought}, part] if thought else [part]


def _result(call: Part, observed: str) -> Part:
    return {**call, "kind": "tool_result", "text": observed.strip().removesuffix("\nThought:")}


def _scratchpad(text: str) -> list[Part]:
    """Some loops send one prompt, and add each action and observation to its end."""
    # The prompt's own example of the format ends with this label.
    turn = _TURN.search(text, max(0, text.rfind("Final Answer:")))
    start = turn.start() if turn else len(text)
    parts = [{"kind": "user", "text": text[:start].rstrip()}]
    written, *observations = _OBSERVATION.split(text[start:])
    for observation in observations:
        said = _said(written)
        if not said or said[-1]["kind"] != "tool_call":
            return []
        observed, *following = _TURN.split(observation, maxsplit=1)
        parts += [*said, _result(said[-1], observed)]
        written = "".join(following)
    return parts if written.strip() in ("", "Thought:") else []


class Conversations:
    """Remembers every conversation of a run, to tell which parts of a request are new."""

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def add(self, parts: list[Part], after: int = 0) -> tuple[list[Part], int]:
        """The parts that are new, and a mark by which to add more after them."""
        new = []
        for part in parts:
            # Thoughts are often not sent back, and arguments may be sent back spaced otherwise.
            if part["kind"] == "thought":
                continue
            said = part["name"] if part["kind"] == "tool_call" else part["text"].strip()
            after = hash((after, part["kind"], part.get("id"), said))
            if after not in self._seen:
                self._seen.add(after)
                new.append(part)
        return new, after
