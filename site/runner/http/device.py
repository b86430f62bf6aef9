"""The device model as a provider's server would be. Its engine is in the page, past the broker."""

import base64
import json
import os
import re
from array import array
from collections.abc import AsyncGenerator
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

from py_agent import wire
from py_agent.providers import DEVICE
from py_agent.wire import BadRequest, Format, Json, Message, Reply, Usage
from py_agent.wire.chat_client import Assembler
from py_agent.wire.lenient import count, obj, objs, parse
from py_agent.wire.responses_server import StoredTurns
from py_agent.wire.sse import EventParser

from ..engine_request import engine_request
from . import broker
from .exchange import Body, Pieces, Request, Response

_TOO_LONG = re.compile(r"\((\d+) tokens\).*(?:context size|batch size)\D*(\d+)")


class Device:
    def __init__(self, model: str) -> None:
        self._model, self._stored = model, StoredTurns()

    async def fetch(self, request: Request) -> Response:
        path = urlsplit(request.url).path.rstrip("/")
        format, body = wire.format_of(path), parse(request.body)
        try:
            if request.method == "GET" and "models" in path.split("/"):
                return _json(200, wire.write_models(path, self._model, self._model))
            if request.method == "POST" and format:
                return await self._chat(format, self._stored.restore(body), request)
            if request.method == "POST" and path.endswith("/embeddings"):
                return await _embed(obj(body), request)
            served = ", ".join(wire.PATHS.values())
            raise BadRequest(f"It serves {served} and embeddings, not {request.method} {path}.")
        except BadRequest as error:
            return _refusal(format or "chat", error)

    async def _chat(self, format: Format, body: Json, request: Request) -> Response:
        sent, asked = engine_request(format, body)
        engine, inside = await _ask_engine("chat/completions", sent, request), Json()
        writer = wire.StreamWriter(format, body)

        async def written() -> AsyncGenerator[bytes]:
            """A stream in the caller's format, or else the whole reply in one piece."""
            reading = _Reading(count(body.get("top_logprobs")), inside)
            async for event in _events(engine):
                piece = reading.add(event)
                if piece and body.get("stream"):
                    yield b"".join(writer.add(piece))
            reply = reading.finish(asked)
            whole = wire.write_reply(format, reply, body)
            self._stored.keep(body, whole)
            yield (
                b"".join(writer.finish(reply)) if body.get("stream") else json.dumps(whole).encode()
            )

        pieces = written()
        # The first piece is waited for, so that a refusal can still get an error's status.
        begun = _Begun(await anext(pieces), pieces, engine)
        kind = "text/event-stream; charset=utf-8" if body.get("stream") else "application/json"
        return Response(200, {"content-type": kind}, begun, inside)


class _Reading:
    """Builds a reply from the engine's events, and fills `inside` with what only it can tell."""

    def __init__(self, top_logprobs: int, inside: Json) -> None:
        self._top, self._inside = top_logprobs, inside
        self._assembler, self._id = Assembler(), os.urandom(12).hex()
        self._logprobs: list[Json] = []
        self._model, self._prompt_tokens, self._stop_sequence = "", 0, ""

    def add(self, event: Json) -> Reply | None:
        """The text that this event adds, if it adds any."""
        self._inside |= obj(event.get("inside"))
        self._model = self._model or event["model"]
        self._prompt_tokens = event.get("prompt_tokens", self._prompt_tokens)
        self._stop_sequence = event.get("stop_sequence", self._stop_sequence)
        text = "".join(delta.text for delta in self._assembler.add(event) if delta.kind == "text")
        if not text:
            return None
        tokens = objs(obj(event["choices"][0].get("logprobs")).get("content"))
        logprobs = [t | {"top_logprobs": t["top_logprobs"][: self._top]} for t in tokens]
        self._logprobs += logprobs
        begun = Reply(Message("assistant", text), usage=Usage(self._prompt_tokens))
        return self._completed(begun, logprobs)

    def finish(self, asked: wire.Request) -> Reply:
        if not self._assembler.complete:
            raise ConnectionError("The device model stopped before its reply was complete.")
        reply = wire.read_reply("chat", self._assembler.body, asked)
        ending = self._stop_sequence if reply.stop == "end" else ""
        return self._completed(replace(reply, stop_sequence=ending), self._logprobs)

    def _completed(self, reply: Reply, logprobs: list[Json]) -> Reply:
        return replace(reply, id=self._id, model=self._model, logprobs=tuple(logprobs))


class _Begun:
    """A body whose first piece has already been made."""

    def __init__(self, first: bytes, rest: AsyncGenerator[bytes], engine: Body) -> None:
        self._first, self._rest, self.close = first, rest, engine.close

    async def read(self) -> bytes:
        first, self._first = self._first, b""
        try:
            return first or await anext(self._rest, b"")
        except BadRequest as error:  # It is too late for a status.
            raise ConnectionError(str(error)) from None


async def _embed(body: Json, request: Request) -> Response:
    texts = [body["input"]] if isinstance(body.get("input"), str) else body.get("input")
    if not (isinstance(texts, list) and texts and all(t and isinstance(t, str) for t in texts)):
        hint = "With LangChain, pass check_embedding_ctx_length=False, or it sends token ids."
        raise BadRequest(f"'input' must be text or a list of texts, none of them empty. {hint}")
    engine = await _ask_engine("embeddings", {"input": texts}, request)
    (reply,) = [event async for event in _events(engine)]
    for item in reply["data"]:
        vector = item["embedding"]
        if body.get("dimensions") not in (None, len(vector)):
            raise BadRequest(f"Its vectors have {len(vector)} numbers. Leave out 'dimensions'.")
        if body.get("encoding_format") == "base64":
            item["embedding"] = base64.b64encode(array("f", vector)).decode()
    return _json(200, reply)


async def _ask_engine(path: str, body: Json, request: Request) -> Body:
    # It has no time limit: a download can come first, and Stop ends a reply that is too slow.
    url, sent = f"{DEVICE.base_url}/{path}", json.dumps(body).encode()
    return (await broker.fetch(Request("POST", url, {}, sent, None, request.blocking))).body


async def _events(engine: Body) -> AsyncGenerator[Json]:
    """As `web/src/device/serve.ts` writes them."""
    parser = EventParser()
    with closing(engine):
        while chunk := await engine.read():
            for event in map(json.loads, parser.feed(chunk)):
                if "problem" in event:
                    raise broker.Unanswered(event["problem"])
                if "refusal" in event:
                    raise BadRequest(event["refusal"])
                yield event


def _refusal(format: Format, error: BadRequest) -> Response:
    """A prompt that is too long is refused in the words that programs and frameworks look for."""
    message, code = str(error), None
    if found := _TOO_LONG.search(message):
        used, most = found.groups()
        if format == "messages":
            message = f"prompt is too long: {used} tokens > {most} maximum"
        else:
            code = "context_length_exceeded"
            message = f"This model's maximum context length is {most} tokens. You sent {used}."
    return _json(400, wire.write_error(format, 400, message, code, error.param))


def _json(status: int, body: Json) -> Response:
    return Response(
        status, {"content-type": "application/json"}, Pieces([json.dumps(body).encode()])
    )
