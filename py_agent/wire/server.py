"""The server's side of any format: read and check a request, and write the reply to it."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, cast

from py_agent.providers import Format
from py_agent.wire.formats import ServerSide
from py_agent.wire.lenient import obj, string
from py_agent.wire.serving import pieces
from py_agent.wire.sse import write_event
from py_agent.wire.types import BadRequest, Json, Reply, Request

_ANTHROPIC_ERRORS = {
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@cache
def server_side(format: Format) -> ServerSide:
    return cast(ServerSide, import_module(f"py_agent.wire.{format}_server"))


def read_request(format: Format, body: Any) -> Request:
    """Read a parsed JSON body, however malformed. Never raises.

    System messages at the start become `system`. Results that follow each other share a message.
    """
    request = server_side(format).read_request(obj(body))
    system = [request.system] if request.system else []
    names: dict[str, str] = {}
    messages: list[Any] = []
    for message in request.messages:
        names.update((call.id, call.name) for call in message.tool_calls)
        if message.role == "system" and not messages:
            system.append(message.text)
        elif message.role == "tool":
            results = [replace(r, name=names.get(r.call_id, r.name)) for r in message.tool_results]
            if messages and messages[-1].role == "tool":
                results[:0] = messages.pop().tool_results
            messages.append(replace(message, tool_results=tuple(results)))
        else:
            messages.append(message)
    return replace(request, system="\n\n".join(system), messages=tuple(messages))


def check_request(format: Format, body: Any) -> None:
    """Raise `BadRequest` if the body breaks a rule that real servers are known to enforce."""
    if not isinstance(body, dict):
        raise BadRequest("The body of the request must be a JSON object.")
    if not string(body.get("model")):
        raise BadRequest("The request must name a model.", "model")
    server_side(format).check_request(body)


def write_reply(format: Format, reply: Reply, request: Json) -> Json:
    """The JSON body that answers the JSON body `request`."""
    return server_side(format).write_reply(reply, request)


class StreamWriter:
    """Writes a reply as server-sent events, one to a chunk, while its text is still arriving."""

    def __init__(self, format: Format, request: Json) -> None:
        self._format, self._request, self._side = format, request, server_side(format)
        self._count = 0

    def add(self, piece: Reply) -> list[bytes]:
        """`piece` has the next of the text, and the id that the whole reply will have."""
        body = self._side.write_reply(piece, self._request)
        opening = () if self._count else self._side.opening_events(body)
        return self._written(*opening, self._side.text_event(body, piece.message.text))

    def finish(self, reply: Reply) -> list[bytes]:
        """The rest of the stream. If no piece was added, that includes all the text."""
        body = self._side.write_reply(reply, self._request)
        events: list[Json] = []
        if not self._count:
            events += self._side.opening_events(body)
            events += [self._side.text_event(body, piece) for piece in pieces(reply.message.text)]
        chunks = self._written(*events, *self._side.closing_events(body, self._request))
        return [*chunks, b"data: [DONE]\n\n"] if self._format == "chat" else chunks

    def _written(self, *events: Json) -> list[bytes]:
        if self._format == "responses":
            events = tuple(e | {"sequence_number": n} for n, e in enumerate(events, self._count))
        self._count += len(events)
        return [write_event(event) for event in events]


def write_stream(format: Format, reply: Reply, request: Json) -> list[bytes]:
    """A whole reply as server-sent events."""
    return StreamWriter(format, request).finish(reply)


def write_models(url_path: str, id: str, name: str) -> Json:
    """The answer to `GET models` or `GET models/ID`, with the fields that either SDK looks for."""
    named = url_path.rstrip("/").partition("models/")[2]
    model = {"id": named or id, "object": "model", "created": 0, "owned_by": "py_agent"}
    model |= {"type": "model", "display_name": name, "created_at": "1970-01-01T00:00:00Z"}
    return model if named else {"object": "list", "data": [model], "has_more": False}


def write_error(
    format: Format, status: int, message: str, code: str | None = None, param: str | None = None
) -> Json:
    """An error body in the shape that the format's own provider uses."""
    if format == "messages":
        usual = "api_error" if status >= 500 else "invalid_request_error"
        error = {"type": _ANTHROPIC_ERRORS.get(status, usual), "message": message}
        return {"type": "error", "error": error | ({"code": code} if code else {})}
    kind = "server_error" if status >= 500 else "invalid_request_error"
    if status == 429:
        kind = "insufficient_quota" if code == "insufficient_quota" else "rate_limit_error"
    return {"error": {"message": message, "type": kind, "param": param, "code": code}}
