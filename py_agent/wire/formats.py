"""What each format must provide, and where it is posted."""

from collections.abc import Iterator
from typing import Protocol

from py_agent.providers import Format
from py_agent.wire.types import Delta, Json, Reply, Request

PATHS: dict[Format, str] = {
    "chat": "chat/completions",
    "responses": "responses",
    "messages": "messages",
}
"""Where each format is posted, below a base URL that ends in the API's version."""


def format_of(url_path: str) -> Format | None:
    """The format that is posted to a URL or path, or None if that is no model request."""
    path = "/" + url_path.partition("?")[0].rstrip("/")
    return next((format for format, end in PATHS.items() if path.endswith("/" + end)), None)


class Assembler(Protocol):
    """Builds, from a stream's events, the body that the reply would have had unstreamed."""

    complete: bool

    @property
    def body(self) -> Json: ...
    def add(self, event: Json) -> list[Delta]: ...


class ClientSide(Protocol):
    """The module `FORMAT_client`."""

    def write_request(self, request: Request) -> Json: ...
    def read_reply(self, body: Json) -> Reply: ...
    def Assembler(self) -> Assembler: ...


class ServerSide(Protocol):
    """The module `FORMAT_server`. Its stream is an opening, the text in pieces, and a closing."""

    def read_request(self, body: Json) -> Request: ...
    def check_request(self, body: Json) -> None: ...
    def write_reply(self, reply: Reply, request: Json) -> Json: ...
    def opening_events(self, body: Json) -> Iterator[Json]: ...
    def text_event(self, body: Json, piece: str) -> Json: ...
    def closing_events(self, body: Json, request: Json) -> Iterator[Json]: ...
