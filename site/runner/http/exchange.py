"""An HTTP request and its response, as every adapter and every layer of `send` sees them."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    timeout: float | None = None
    """The longest wait for the headers, and then for each piece of the body."""
    blocking: bool = False
    """Whether it comes from code that is not `async`."""


class Body(Protocol):
    async def read(self) -> bytes:
        """The next piece, or nothing at the end."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: Body
    inside: dict[str, object] | None = None
    """What the device model tells of its work, as `Inside` in `events.ts`. It fills as it goes."""

    async def read_all(self) -> bytes:
        pieces = []
        while piece := await self.body.read():
            pieces.append(piece)
        return b"".join(pieces)


Send = Callable[[Request], Awaitable[Response]]
"""Sending, and reading a body, fail with `ConnectionError` or `TimeoutError`."""


class Pieces:
    """A body that is already here."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = filter(None, pieces)

    async def read(self) -> bytes:
        return next(self._pieces, b"")

    def close(self) -> None:
        pass
