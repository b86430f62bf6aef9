"""The client's side of any format: write a request, and read the reply to it."""

import os
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, cast

from py_agent.providers import Format, quirks_of
from py_agent.wire.binding import prefix_of
from py_agent.wire.formats import ClientSide
from py_agent.wire.lenient import error_of, obj, parse, string
from py_agent.wire.settings import with_accepted_settings
from py_agent.wire.sse import EventParser
from py_agent.wire.types import Delta, Json, Message, Opaque, Reply, Request, ToolCall, safe_name

WEB_PAGE = "The answer is a web page, as from a proxy or a sign-in page."
_OWN_FIELDS = ("model", "messages", "input", "system", "instructions", "stream")


@cache
def client_side(format: Format) -> ClientSide:
    # A program uses one side of one format, so the other five modules are never imported.
    return cast(ClientSide, import_module(f"py_agent.wire.{format}_client"))


def write_request(format: Format, request: Request) -> Json:
    """The JSON body to post. Its parts are shared between steps, so do not change them."""
    names: dict[str, str] = {}
    for tool in request.tools:
        name = safe_name(tool.name)
        if name in names:
            raise ValueError(
                f"The tools {names[name]!r} and {tool.name!r} would both reach the model as "
                f"{name!r}. Rename one of them."
            )
        names[name] = tool.name
    if request.settings.temperature is not None or request.settings.tool_choice:
        request = with_accepted_settings(request, quirks_of(request.provider, request.model))
    body = client_side(format).write_request(request)
    extra = dict(request.settings.extra_body)
    for name in _OWN_FIELDS:
        if name in body and extra.get(name, body[name]) != body[name]:
            raise ValueError(
                f"extra[{name!r}] would replace the agent's own {name}. Remove it from extra, and "
                "use the agent's model, instructions or chat_history."
            )
    if "tools" in extra:  # Such as a provider's own web search.
        extra["tools"] = [*body.get("tools", ()), *extra["tools"]]
    return _merged(body, extra)


def read_reply(format: Format, body: Any, request: Request | None = None) -> Reply:
    """Read a parsed JSON body. Never raises: what is no reply has `stop == "error"`.

    Pass the `request` that it answers, with its messages as they were sent, if the reply's message
    will be sent back. That restores tool names, and lets signatures and thinking go back with it.
    """
    reply = client_side(format).read_reply(obj(body))
    if error := error_of(body):
        detail = string(error.get("message")) or "The provider reported an error."
        reply = replace(reply, stop="error", detail=detail, error={"error": error})
    elif reply.stop in ("end", "tool_calls"):
        # Gemini says "stop" after tool calls, so the calls decide.
        reply = replace(reply, stop="tool_calls" if reply.message.tool_calls else "end")
    return replace(reply, message=_adopted(format, reply.message, request))


class StreamReader:
    """Reads a streamed reply as it arrives: `feed` it every chunk, then `finish`."""

    def __init__(self, format: Format, request: Request | None = None) -> None:
        self._format = format
        self._request = request
        self._parser: EventParser | None = None
        self._assembler = client_side(format).Assembler()
        self._error: Json = {}
        self._damaged = False
        # Kept until the first event, since some servers answer a streamed request in plain JSON.
        self._start: list[bytes] | None = []

    def feed(self, chunk: bytes) -> list[Delta]:
        """Take raw bytes, split anywhere, and give the text that they add."""
        if self._start is not None and chunk:
            self._start.append(chunk)
            if self._start[0].startswith(b"{"):
                return []  # It is plain JSON, which has no events to look for.
        self._parser = self._parser or EventParser()
        return [delta for data in self._parser.feed(chunk) for delta in self._add(data)]

    def finish(self) -> Reply:
        """The whole reply. A stream that was cut short has `stop == "error"`."""
        for data in self._parser.close() if self._parser else ():
            self._add(data)
        if self._start:
            whole = b"".join(self._start)
            reply = read_reply(self._format, parse(whole), self._request)
            return replace(reply, detail=WEB_PAGE) if whole.lstrip().startswith(b"<") else reply
        body = self._assembler.body
        if self._error:
            body = {**body, "error": self._error}
        reply = read_reply(self._format, body, self._request)
        if reply.error or (self._assembler.complete and not self._damaged):
            return reply
        return replace(reply, stop="error", detail="The reply broke off before it was complete.")

    def _add(self, data: str) -> list[Delta]:
        self._start = None
        if data.strip() in ("", "[DONE]"):
            # Some compatible servers end with this alone, and give no reason for finishing.
            self._assembler.complete |= self._format == "chat" and "[DONE]" in data
            return []
        event = parse(data)
        self._damaged |= event is None
        self._error = self._error or error_of(event)
        return self._assembler.add(obj(event))


def read_body(format: Format, body: bytes | str, request: Request | None = None) -> Reply:
    """Read a whole raw body: a reply, a stream, an error or anything else. Never raises."""
    reader = StreamReader(format, request)
    reader.feed(body.encode(errors="replace") if isinstance(body, str) else body)
    return reader.finish()


def _adopted(format: Format, message: Message, request: Request | None) -> Message:
    """The message as it joins the conversation that `request` holds."""
    if request is None:
        return message
    if message.tool_calls:
        names = {safe_name(tool.name): tool.name for tool in request.tools}
        taken = {call.id for earlier in request.messages for call in earlier.tool_calls}
        calls = []
        for call in message.tool_calls:
            # Some servers send no id, and some count from 0 in every reply.
            id = call.id if call.id and call.id not in taken else f"call_{os.urandom(12).hex()}"
            taken.add(id)
            calls.append(ToolCall(id, names.get(call.name, call.name), call.arguments))
        message = replace(message, tool_calls=tuple(calls))
    if message.opaque:
        prefix = prefix_of(request) if format == "messages" else ""
        opaque = Opaque(message.opaque.data, request.origin(format), message.digest, prefix)
        message = replace(message, opaque=opaque)
    return message


def _merged(body: Json, extra: Json) -> Json:
    """Nested objects are merged, so `reasoning={"summary": ...}` keeps the effort that was set."""
    return body | {
        name: _merged(obj(body.get(name)), value) if isinstance(value, dict) else value
        for name, value in extra.items()
    }
