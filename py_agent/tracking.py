"""`track_usage`: totals over several runs, in whichever tasks and threads they are."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

from py_agent.usage import Usage

open_blocks: ContextVar[tuple[Usage, ...]] = ContextVar("open_blocks", default=())
"""The total of each `track_usage` block around the code that is running."""


@contextmanager
def track_usage() -> Iterator[Usage]:
    """Total the usage of every run that starts inside a `with` block, failed ones too.

    That includes runs in the tasks and threads that the block starts, and in the jobs that it
    gives to a `ThreadPoolExecutor`.
    """
    _follow_into_threads()
    usage = Usage()
    with _counting_towards((*open_blocks.get(), usage)):
        yield usage


@contextmanager
def _counting_towards(blocks: tuple[Usage, ...]) -> Iterator[None]:
    token = open_blocks.set(blocks)
    try:
        yield
    finally:
        open_blocks.reset(token)


@cache
def _follow_into_threads() -> None:
    """Python gives a new task the context variables of its creator, but gives a thread none.

    Counting every run in the process would charge one user for another's requests. So the two
    ways to hand work to a thread are wrapped, to pass on `open_blocks` and nothing else.
    """
    from concurrent.futures import ThreadPoolExecutor

    start = threading.Thread.start
    submit: Any = ThreadPoolExecutor.submit

    @wraps(start)
    def start_counted(thread: Any) -> None:
        if blocks := open_blocks.get():
            thread.run = _counting_towards(blocks)(thread.run)
        start(thread)

    @wraps(submit)
    def submit_counted(pool: Any, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if type(pool).__module__ != "concurrent.futures.interpreter":  # It would pickle the job.
            # Also with no block open, since the pool's thread may have been started inside one.
            job = _counting_towards(open_blocks.get())(job)
        return submit(pool, job, *args, **kwargs)

    threading.Thread.start = start_counted  # type: ignore[assignment]
    ThreadPoolExecutor.submit = submit_counted  # type: ignore[method-assign]
