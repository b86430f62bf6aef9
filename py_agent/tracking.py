"""`track_usage`: totals over several runs, in whichever tasks and threads they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from py_agent.threads import follow_into_threads
from py_agent.usage import Usage

open_blocks: ContextVar[tuple[Usage, ...]] = ContextVar("open_blocks", default=())
"""The total of each `track_usage` block around the code that is running."""


@contextmanager
def track_usage() -> Iterator[Usage]:
    """Total the usage of every run that starts inside a `with` block, failed ones too.

    That includes runs in the tasks and threads that the block starts, and in the jobs that it
    gives to a `ThreadPoolExecutor`.
    """
    follow_into_threads(open_blocks)
    usage = Usage()
    with open_blocks.set((*open_blocks.get(), usage)):
        yield usage
