"""The two ways to wait for what the loop needs: by blocking, and with `await`.

The loop is a generator. It yields a need, and is sent the outcome or thrown the exception.
Whatever else it yields is an event, for the caller of `stream`.
"""

import inspect
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Sequence
from contextlib import aclosing, closing
from dataclasses import dataclass
from typing import Any, Protocol, cast

from py_agent import transport
from py_agent.blocking import block_on
from py_agent.results import Event, Result
from py_agent.transport import Post


@dataclass(frozen=True)
class Sleep:
    seconds: float


@dataclass(frozen=True)
class Wait:
    awaitable: Awaitable[Any]


class Job(Protocol):
    def run(self) -> None: ...
    async def arun(self) -> None: ...


@dataclass(frozen=True)
class Jobs:
    """Work that may be done at the same time."""

    jobs: Sequence[Job]


type Work[T] = Generator[Post | Sleep | Wait | Jobs | Event, Any, T]


def call(function: Callable[..., Any], *args: Any) -> Work[Any]:
    """Call a user's function, which may be `async`."""
    value = function(*args)
    return (yield Wait(value)) if inspect.isawaitable(value) else value


def drive(loop: Work[Result]) -> Generator[Event]:
    with closing(loop):
        need = _resume(loop.send, None)
        while not isinstance(need, Result):
            outcome: Any = None
            resume: Callable[[Any], Any] = loop.send
            try:
                match need:
                    case Post():
                        yield from transport.send(need)
                    case Sleep(seconds):
                        time.sleep(seconds)
                    case Wait(awaitable):
                        outcome = block_on(awaitable)
                    case Jobs(jobs):
                        for job in jobs:
                            job.run()
                    case event:
                        yield event
            except Exception as error:
                resume, outcome = loop.throw, error
            need = _resume(resume, outcome)
    yield need


async def adrive(loop: Work[Result]) -> AsyncGenerator[Event]:
    import asyncio

    with closing(loop):
        need = _resume(loop.send, None)
        while not isinstance(need, Result):
            outcome: Any = None
            resume: Callable[[Any], Any] = loop.send
            try:
                match need:
                    case Post():
                        async with aclosing(transport.asend(need)) as pieces:
                            async for piece in pieces:
                                yield piece
                    case Sleep(seconds):
                        await asyncio.sleep(seconds)
                    case Wait(awaitable):
                        outcome = await awaitable
                    case Jobs([job]):
                        await job.arun()
                    case Jobs(jobs):
                        async with asyncio.TaskGroup() as group:
                            for job in jobs:
                                group.create_task(job.arun())
                    case event:
                        yield event
            except Exception as error:
                resume, outcome = loop.throw, error
            need = _resume(resume, outcome)
    yield need


def finish(loop: Work[Result]) -> Result:
    *_, result = drive(loop)
    return cast(Result, result)


async def afinish(loop: Work[Result]) -> Result:
    *_, result = [event async for event in adrive(loop)]
    return cast(Result, result)


def _resume(resume: Callable[[Any], Any], outcome: Any) -> Any:
    """The loop's next need or event or, when it has ended, its result."""
    try:
        return resume(outcome)
    except StopIteration as end:
        return end.value
