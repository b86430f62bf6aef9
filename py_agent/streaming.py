"""Turns a run, which is a coroutine that tells a listener what happens, into a stream of events.

The run waits while the reader of the stream has an event. So a reader that stops at a `ToolCall`
stops the run before that tool.
"""

import types
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from contextlib import suppress
from typing import Any

from py_agent.results import Event, Result
from py_agent.wire import Message

type Show = Callable[[str | Message], Awaitable[None]]
type StartRun = Callable[[Show], Coroutine[Any, Any, Result]]


def events_of(start: StartRun) -> Generator[Event]:
    @types.coroutine
    def pause(shown: str | Message) -> Generator[Event]:
        yield from _events_in(shown)

    # What `pause` yields comes up through every `await` of the run, and out to the reader.
    result = yield from start(pause).__await__()
    yield result


async def async_events_of(start: StartRun) -> AsyncGenerator[Event]:
    import asyncio

    events: asyncio.Queue[Event] = asyncio.Queue()

    async def hand_over(shown: str | Message) -> None:
        for event in _events_in(shown):
            events.put_nowait(event)
        await events.join()

    run = asyncio.create_task(start(hand_over))
    run.add_done_callback(lambda _: events.shutdown())
    try:
        with suppress(asyncio.QueueShutDown):
            while True:
                yield await events.get()
                events.task_done()
    finally:
        if run.cancel():  # The reader stopped early, or was cancelled.
            await asyncio.wait([run])
    yield run.result()


def _events_in(shown: str | Message) -> list[Event]:
    return [shown] if isinstance(shown, str) else [*shown.tool_calls, *shown.tool_results]
