"""The one `send` that carries all HTTP in the sandbox, whichever library made the request."""

import io
from dataclasses import replace
from typing import Any

from .. import page
from .exchange import Body, Request, Response, Send

_send: Send


def use(send: Send) -> None:
    """Set the layers that requests go through in this run."""
    global _send
    _send = send


async def send(request: Request) -> Response:
    return await _send(request)


def send_now(request: Request) -> Response:
    """`send`, for code that is not `async`."""
    return page.wait_for(_send(replace(request, blocking=True)))


class BodyFile(io.RawIOBase):
    """A body as a file, which is what `requests` and `urllib` read from."""

    def __init__(self, body: Body, start: bytes = b"") -> None:
        self._body, self._unread = body, memoryview(start)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._unread = self._unread or memoryview(page.wait_for(self._body.read()))
        piece, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)

    def close(self) -> None:
        if not self.closed:
            self._body.close()
        super().close()


def bytes_of(body: Any) -> bytes:
    """A request's body in any of the forms that `requests` and `urllib` take."""
    if hasattr(body, "read"):
        body = body.read()
    if isinstance(body, str):
        return body.encode()
    if isinstance(body, bytes | bytearray | memoryview):
        return bytes(body)
    return b"".join(map(bytes_of, body or ()))
