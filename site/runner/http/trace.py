"""Watches model requests go by, and tells the page about each in terms common to all formats."""

import bisect
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from time import perf_counter  # The real one, even after the debugger has replaced `time`'s.
from typing import Any
from urllib.parse import urlsplit

from py_agent import wire
from py_agent.practice.model import SOURCE_HEADER
from py_agent.prices import price
from py_agent.providers import PRACTICE
from py_agent.wire.lenient import parse

from .. import page
from .exchange import Body, Request, Response, Send
from .trace_parts import Conversations, parts_of, parts_sent, react_tools

MOST_REQUESTS = 1000
"""A run can make more, but the page is not told of them."""

REPLAYED_HEADERS = ("content-type", "retry-after", "x-should-retry", SOURCE_HEADER)
"""What a fork needs, besides the status and the body, to give a reply again."""


@dataclass
class Step:
    """A model request on its way to whoever answers it."""

    id: int
    provider: str
    format: wire.Format
    request: Request
    asked: wire.Request
    tools: list[wire.ToolSpec]
    react: bool
    """Whether its prompt describes the tools, and asks for calls as text."""
    marks: list[str] = field(default_factory=list)
    """Where the reply came from, if the request was not sent. `events.ts` lists them."""
    started: float = field(default_factory=perf_counter)


Answer = Callable[[Step], Awaitable[Response]]


class Trace:
    def __init__(self, send: Send, answerer: Callable[[str], str | None]) -> None:
        self._send, self._answerer = send, answerer
        self.answer: Answer = lambda step: send(step.request)
        """The debugger wraps this."""
        self.on_fault: Callable[[str, str], None] = lambda provider, why: None
        """Hears of a reply that had no error status, and yet was no whole reply."""
        self._conversations = Conversations()
        self._count = 0
        self._last_body = ""
        self._unread: set[_Watched] = set()

    async def send(self, request: Request) -> Response:
        url = urlsplit(request.url)
        format = wire.format_of(url.path) if request.method == "POST" else None
        if format is None or not self._has_room():
            return await self._send(request)

        id, provider = self._count, self._answerer(request.url) or url.netloc
        text = request.body.decode(errors="replace")
        asked = wire.read_request(format, parse(text))
        parts, described = parts_sent(asked), react_tools(asked)
        tools = described or list(asked.tools)
        added, conversation = self._conversations.add(parts)
        shared = _shared_length(self._last_body, text)
        self._last_body = text
        page.emit(
            "request",
            id=id,
            provider=provider,
            format=format,
            model=asked.model,
            url=request.url,
            tools=[
                {"name": t.name, "description": t.description, "parameters": t.parameters}
                for t in tools
            ],
            react=described is not None,
            parts=len(parts),
            added=added,
            body={"shared": shared, "rest": text[shared:]},
        )
        step = Step(id, provider, format, request, asked, tools, react=described is not None)

        def report(
            status: int, body: bytes, error: str = "", abandoned: bool = False, **more: object
        ) -> None:
            milliseconds = round((perf_counter() - step.started) * 1000)
            reply = wire.read_body(format, body)
            said = parts_of([reply.message])
            self._conversations.add(said, after=conversation)
            if reply.stop not in ("end", "tool_calls"):
                error = error or reply.detail or reply.stop
            # A program may stop reading a stream that is sound.
            is_fault = reply.stop == "error" and (reply.error or not abandoned)
            if is_fault and status < 400 and not step.marks:
                self.on_fault(provider, error)
            used = None if {"written", "injected"} & {*step.marks} else reply.usage
            cost = 0 if step.marks else used and price(provider, reply.model or asked.model, used)
            page.emit(
                "reply",
                id=id,
                status=status,
                milliseconds=milliseconds,
                parts=said,
                error=error or (f"HTTP {status}" if status >= 400 else None),
                tokens=used and {"input": used.input_tokens, "output": used.output_tokens},
                cost=cost,
                body=body.decode(errors="replace"),
                marks=step.marks,
                **more,
            )

        try:
            response = await self.answer(step)
        except BaseException as error:
            why = str(error) or "The program gave up on this request."
            # Whoever could not connect has already said why.
            abandoned = not isinstance(error, TimeoutError)
            report(0, b"", why, abandoned, timedOut=not isinstance(error, ConnectionError))
            raise
        status, headers = response.status, response.headers
        kept = {name: headers[name] for name in REPLAYED_HEADERS if name in headers}
        source = parse(kept.get(SOURCE_HEADER, "")) if provider == PRACTICE.id else None

        def done(body: bytes, **how: Any) -> None:
            inside = response.inside or None  # It is filled in when the reply ends.
            report(status, body, headers=kept, source=source, inside=inside, **how)

        body = _Watched(response.body, done, self._unread)
        return Response(status, headers, body)

    def close(self) -> None:
        """Report the replies that the program did not read to their end."""
        for body in list(self._unread):
            body.close()

    def _has_room(self) -> bool:
        self._count += 1
        if self._count == MOST_REQUESTS + 1:
            print(f"The trace shows only the first {MOST_REQUESTS} requests.", file=sys.stderr)
        return self._count <= MOST_REQUESTS


class _Watched:
    """A body that calls `done`, once, with all that was read from it and how the reading ended."""

    def __init__(self, body: Body, done: Callable[..., None], unread: set[_Watched]) -> None:
        self._body, self._done, self._unread = body, done, unread
        self._pieces: list[bytes] = []
        unread.add(self)

    async def read(self) -> bytes:
        try:
            piece = await self._body.read()
        except (ConnectionError, TimeoutError) as error:
            self._end(error=str(error))
            raise
        self._pieces.append(piece)
        if not piece:
            self._end()
        return piece

    def close(self) -> None:
        self._end(abandoned=True)

    def _end(self, **how: object) -> None:
        if self in self._unread:
            self._unread.remove(self)
            self._body.close()
            self._done(b"".join(self._pieces), **how)


def _shared_length(a: str, b: str) -> int:
    """Each request repeats the one before, so the page is sent only where they part."""
    return bisect.bisect_left(
        range(min(len(a), len(b))), True, key=lambda n: a[: n + 1] != b[: n + 1]
    )
