"""The practice model as an HTTP server would be: a request in, a status and bytes out."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from py_agent import wire
from py_agent.practice import built_in, react
from py_agent.practice.script_file import Rule, load_script
from py_agent.practice.script_player import play
from py_agent.practice.situation import HttpError, Move, Situation, situation_of
from py_agent.providers import PRACTICE
from py_agent.wire import Format, Json, Message, Reply, Request, Usage
from py_agent.wire.lenient import obj, parse, string
from py_agent.wire.responses_server import StoredTurns
from py_agent.wire.types import digest_of

CHARACTERS_PER_TOKEN = 4
SOURCE_HEADER = "x-practice-source"
"""Holds the reply's `Source`, as JSON."""


@dataclass(frozen=True)
class Response:
    """An HTTP response. A stream has one chunk for each event."""

    status: int
    headers: dict[str, str]
    chunks: list[bytes]


class PracticeModel:
    """Answers model requests in all three formats, from a script or by a built-in rule."""

    def __init__(
        self, rules: Sequence[Rule] = (), decide: Callable[[Request, Situation], Move] | None = None
    ) -> None:
        """`decide` chooses each reply in place of the rules."""
        self._decide = decide or (
            lambda _, situation: play(rules, situation) or built_in.play(situation)
        )
        self._failures: Counter[bytes] = Counter()
        self._stored = StoredTurns()

    @classmethod
    def for_program(cls, path: str | Path | None) -> PracticeModel:
        """With the script `NAME.practice.toml`, if there is one beside `NAME.py`."""
        script = Path(path).with_suffix(".practice.toml") if path else None
        return cls(load_script(script) if script and script.is_file() else ())

    def respond(self, method: str, url_path: str, body: bytes) -> Response:
        """Answer one HTTP request."""
        format, path = wire.format_of(url_path), url_path.partition("?")[0].rstrip("/")
        if method.upper() == "GET" and "models" in path.split("/"):
            name = "Practice model (scripted)"
            return _json(200, wire.write_models(path, PRACTICE.default_model, name))
        if method.upper() != "POST" or format is None:
            served = ", ".join(wire.PATHS.values())
            message = f"The practice model has no {method} {path}. It serves {served} and models."
            return error_response(format or "chat", HttpError(404, message))
        try:
            data = self._stored.restore(parse(body))
            wire.check_request(format, data)
        except wire.BadRequest as error:
            return _json(400, wire.write_error(format, 400, str(error), param=error.param))
        request = wire.read_request(format, data)
        move = self._next_move(request, data)
        if move.error and self._fails_again(body, move.error):
            response = error_response(format, move.error)
        else:
            response = self._written(move, format, request, data)
        if move.source:
            response.headers[SOURCE_HEADER] = json.dumps(asdict(move.source))
        return response

    def _written(self, move: Move, format: Format, request: Request, data: Json) -> Response:
        reply = _reply(move, request, data)
        written = wire.write_reply(format, reply, data)
        self._stored.keep(data, written)
        if request.stream:
            headers = {"content-type": "text/event-stream; charset=utf-8"}
            return Response(200, headers, wire.write_stream(format, reply, data))
        return _json(200, written)

    def _next_move(self, request: Request, data: Json) -> Move:
        if situation := react.situation_in(request):
            return react.as_text_protocol(self._decide(request, situation), situation)
        serial = obj(data.get("tool_choice")).get("disable_parallel_tool_use") is True
        serial |= data.get("parallel_tool_calls") is False
        return self._decide(request, replace(situation_of(request), one_at_a_time=serial))

    def _fails_again(self, body: bytes, error: HttpError) -> bool:
        """A retry is the same request again, so only a count can tell it from the first try."""
        if not error.times:
            return True
        self._failures[body] += 1
        if self._failures[body] <= error.times:
            return True
        del self._failures[body]
        return False


def error_response(format: Format, error: HttpError) -> Response:
    message = error.message or f"The practice model is scripted to fail with HTTP {error.status}."
    response = _json(error.status, wire.write_error(format, error.status, message, error.code))
    if error.retry_after is not None:
        response.headers["retry-after"] = str(error.retry_after)
    return response


def _json(status: int, body: Json) -> Response:
    return Response(status, {"content-type": "application/json"}, [json.dumps(body).encode()])


def _reply(move: Move, request: Request, data: Json) -> Reply:
    text, stop = move.text, move.stop
    sequences = data.get("stop") or data.get("stop_sequences")
    for sequence in sequences if isinstance(sequences, list) else [sequences]:
        text = text.partition(string(sequence))[0] if string(sequence) else text
    seed = [request.system, len(request.messages), *(m.digest for m in request.messages[-2:])]
    calls = tuple(
        replace(call, id=f"call_{digest_of(seed, index)[:12]}")
        for index, call in enumerate(move.calls)
    )
    message = Message("assistant", text, calls)
    limit = request.settings.max_tokens
    if limit and _tokens(message) > limit:
        message, stop = Message("assistant", text[: limit * CHARACTERS_PER_TOKEN]), "truncated"
    tools = sum(len(f"{t.name}{t.description}{t.parameters}") for t in request.tools)
    prompt = (len(request.system) + tools) // CHARACTERS_PER_TOKEN
    prompt += sum(_tokens(each) + 4 for each in request.messages)  # Each turn has markers round it.
    usage = Usage(prompt, limit if limit and stop == "truncated" else _tokens(message))
    return Reply(message, stop or ("tool_calls" if calls else "end"), usage, request.model)


def _tokens(message: Message) -> int:
    calls = sum(len(call.name) + len(call.arguments) for call in message.tool_calls)
    results = sum(len(result.content) for result in message.tool_results)
    return -(-(len(message.text) + calls + results) // CHARACTERS_PER_TOKEN)
