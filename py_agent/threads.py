"""Lets a context variable of ours follow work into other threads.

Python gives a new task the context variables of its creator, but gives a thread none. So a run in
a thread would escape `track_usage`, and a tool called in one would escape approval. A global would
not do, since it would mix up two users of one server. So the two ways to hand work to a thread are
wrapped, the first time that a program uses either feature. They pass on only our variables.
"""

import threading
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any


@cache
def follow_into_threads(variable: ContextVar[Any]) -> None:
    from concurrent.futures import ThreadPoolExecutor

    start = threading.Thread.start
    submit: Any = ThreadPoolExecutor.submit

    def carrying(job: Callable[..., Any]) -> Callable[..., Any]:
        value = variable.get()

        def run(*args: Any, **kwargs: Any) -> Any:
            with variable.set(value):
                return job(*args, **kwargs)

        return run

    @wraps(start)
    def start_carrying(thread: Any) -> None:
        if variable.get():
            thread.run = carrying(thread.run)
        start(thread)

    @wraps(submit)
    def submit_carrying(pool: Any, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        # An empty value is carried too, since the pool's thread may have been started with another.
        pickles_its_jobs = type(pool).__module__ == "concurrent.futures.interpreter"
        return submit(pool, job if pickles_its_jobs else carrying(job), *args, **kwargs)

    threading.Thread.start = start_carrying  # type: ignore[assignment]
    ThreadPoolExecutor.submit = submit_carrying  # type: ignore[method-assign]
