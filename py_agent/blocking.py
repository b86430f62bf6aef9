"""Waiting for an async tool or hook from sync code. Nothing else on that path needs asyncio."""

import contextvars
import sys
import weakref
from collections.abc import Awaitable
from functools import cache
from typing import Any


def block_on[T](awaitable: Awaitable[T]) -> T:
    import asyncio

    async def wait() -> T:
        return await awaitable

    if sys.platform == "emscripten":
        # Pyodide has no threads, but its asyncio.run works inside the loop that is always running.
        return asyncio.run(wait())
    context = contextvars.copy_context()
    if not _loop_is_running():
        result: T = _runner().run(wait(), context=context)
        return result
    from concurrent.futures import ThreadPoolExecutor

    # As in Jupyter: this thread's loop is busy with our caller, so use another thread's.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: context.run(asyncio.run, wait())).result()


def _loop_is_running() -> bool:
    import asyncio

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _runner() -> Any:
    """This thread's own loop. It is kept, since a tool's connections die with their loop."""
    import asyncio
    import threading

    local = _thread_local()
    if not hasattr(local, "runner"):
        local.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        weakref.finalize(threading.current_thread(), local.runner.get_loop().close)
    return local.runner


@cache
def _thread_local() -> Any:
    import threading

    return threading.local()
