"""A fork's earlier run: which of its replies answers a request, and how the two runs differ."""

import json
import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from py_agent import wire
from py_agent.providers import PROVIDERS
from py_agent.wire import Format, Json
from py_agent.wire.lenient import parse

from ...http.exchange import Pieces, Response
from ...http.trace import Step
from ...http.trace_parts import Part, parts_sent

_NAMES = {
    "system": "The system prompt",
    "user": "A message from the user",
    "assistant": "An earlier reply",
    "thought": "An earlier reply",
    "tool_call": "An earlier tool call",
    "tool_result": "A tool result",
}


@dataclass(frozen=True)
class Recording:
    id: int
    provider: str
    format: Format
    fingerprint: int
    reply: Json

    @property
    def marks(self) -> list[str]:
        return [mark for mark in self.reply.get("marks", ()) if mark != "forked"]

    def play(self) -> Response:
        reply = self.reply
        if not reply["status"]:
            raise (TimeoutError if reply.get("timedOut") else ConnectionError)(reply["error"])
        events = re.split(rb"(?<=\n\n)", reply["body"].encode(errors="replace"))
        return Response(reply["status"], reply.get("headers", {}), Pieces(events))


@dataclass(frozen=True)
class Difference:
    """The first thing in a request that is not as it was in `step` of the earlier run."""

    step: int
    what: str
    before: str
    after: str
    replayable: bool
    """Whether the recorded reply has a form that this request can read."""


class Replay:
    def __init__(self, exchanges: list[Json], step: int, move: Json) -> None:
        """`move` is what the learner wants in place of the reply to `step`."""
        self.step, self.move = step, move
        self.reached = False
        self._requests = [exchange["request"] for exchange in exchanges]
        self._unused: list[Recording] = []
        body = ""
        for exchange, request in zip(exchanges, self._requests, strict=True):
            body = _grown(body, request)
            if "reply" in exchange:
                mark = _fingerprint(request["provider"], request["format"], body)
                known = request["id"], request["provider"], request["format"]
                self._unused.append(Recording(*known, mark, exchange["reply"]))

    @property
    def expected(self) -> Recording:
        return self._unused[0]

    def match(self, step: Step) -> Recording | None:
        """Requests are matched by what they say, since concurrent ones can come in any order."""
        if not self._unused:
            return None
        mark = _fingerprint(step.provider, step.format, _text_of(step))
        return next((each for each in self._unused if each.fingerprint == mark), None)

    def use(self, recording: Recording) -> None:
        self._unused.remove(recording)
        if recording.id == self.step:
            self.reached = True
            self._unused = [each for each in self._unused if each.id < self.step]

    def difference(self, step: Step) -> Difference:
        old = self.expected
        body = self._body_of(old.id)
        was, now = wire.read_request(old.format, parse(body)), step.asked
        same_api = (old.provider, old.format) == (step.provider, step.format)
        same_form = same_api and was.stream == now.stream
        pairs = zip_longest(parts_sent(was), parts_sent(now))
        compared = [
            ("The provider", _name_of(old.provider), _name_of(step.provider)),
            ("The model", was.model, now.model),
            *((_name_part(a or b), _said(a), _said(b)) for a, b in pairs),
            ("The list of tools", _tools_of(was), _tools_of(now)),
        ]
        found = next((row for row in compared if row[1] != row[2]), None)
        return Difference(old.id, *(found or ("The request", body, _text_of(step))), same_form)

    def _body_of(self, id: int) -> str:
        body = ""
        for request in self._requests:
            if request["id"] <= id:
                body = _grown(body, request)
        return body


def _grown(previous: str, request: Json) -> str:
    return previous[: request["body"]["shared"]] + str(request["body"]["rest"])


def _text_of(step: Step) -> str:
    return step.request.body.decode(errors="replace")


def _fingerprint(provider: str, format: Format, body: str) -> int:
    """A hash of a request without its call ids, which programs make up if a server gives none."""
    data = parse(body)
    calls = [call for each in wire.read_request(format, data).messages for call in each.tool_calls]
    if not calls:
        return hash((provider, format, body))
    numbers = {call.id: number for number, call in enumerate(calls)}

    def renumbered(fields: Json) -> dict[str, Any]:
        return {
            name: numbers.get(value, value) if name[-2:] == "id" and type(value) is str else value
            for name, value in fields.items()
        }

    return hash((provider, format, json.dumps(json.loads(body, object_hook=renumbered))))


def _name_of(provider: str) -> str:
    return PROVIDERS[provider].name if provider in PROVIDERS else provider


def _name_part(part: Part) -> str:
    named = part["kind"] == "tool_result" and part["name"]
    return f"The result of {part['name']}" if named else _NAMES[part["kind"]]


def _said(part: Part | None) -> str:
    if part and part["kind"] == "tool_call":
        return f"{part['name']}({part['text']})"
    return part["text"] if part else ""


def _tools_of(request: wire.Request) -> str:
    return "\n".join(f"{t.name}: {t.description} {json.dumps(t.parameters)}" for t in request.tools)
