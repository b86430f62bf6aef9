"""One request, sent through the provider's official SDK."""

import json
from collections.abc import AsyncGenerator, Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from py_agent import clients, wire
from py_agent.connection import Connection


class Failed(Exception):
    """No reply came. `status` is 0 if the server never answered. With no body, `cause` says why."""

    def __init__(
        self, status: int, headers: Mapping[str, str], body: str, cause: object = None
    ) -> None:
        self.status, self.headers, self.body, self.cause = status, headers, body, cause


@dataclass
class Post:
    """A request to send. `reader` has the reply once it has been."""

    connection: Connection
    body: wire.Json
    timeout: float
    reader: wire.StreamReader
    shows_text: bool
    has_shown_text: bool = False

    def read(self, chunk: bytes) -> list[str]:
        deltas = self.reader.feed(chunk)
        pieces = [d.text for d in deltas if self.shows_text and d.kind == "text" and d.text]
        self.has_shown_text |= bool(pieces)
        return pieces


def send(post: Post) -> Generator[str]:
    """Send the request, and yield its text as it arrives if it is streamed."""
    with _translated(post.connection):
        response = clients.client(post.connection).post(**_arguments(post))
        try:
            for chunk in response.iter_bytes():
                yield from post.read(chunk)
        finally:
            response.close()


async def asend(post: Post) -> AsyncGenerator[str]:
    client = await clients.async_client(post.connection)
    with _translated(post.connection):
        response = await client.post(**_arguments(post))
        try:
            async for chunk in response.aiter_bytes():
                for piece in post.read(chunk):
                    yield piece
        finally:
            await response.aclose()


def _arguments(post: Post) -> dict[str, Any]:
    # `client.post` is the SDKs' way to send a body as it is. `create` would check the whole
    # conversation against its types at every step, which takes longer than all else here.
    import httpx2

    format = post.connection.format
    return {
        "path": ("/v1/" if format == "messages" else "/") + wire.PATHS[format],
        "content": json.dumps(post.body, separators=(",", ":")).encode(),
        "cast_to": httpx2.Response,
        "stream": bool(post.body.get("stream")),
        "options": {"timeout": post.timeout},
    }


@contextmanager
def _translated(connection: Connection) -> Iterator[None]:
    import httpx2

    sdk = clients.sdk_of(connection)
    try:
        yield
    except sdk.APIStatusError as error:
        raise Failed(error.status_code, error.response.headers, error.response.text) from None
    except sdk.APIConnectionError as error:
        raise Failed(0, {}, "", error.__cause__ or error) from None
    except httpx2.RequestError as error:  # In the middle of a stream.
        raise Failed(0, {}, "", error) from None
