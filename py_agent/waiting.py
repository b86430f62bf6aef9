"""Waiting for an async tool or hook, in a run that is async and in one that blocks."""

import contextvars
import sys
import threading
import weakref
from collections.abc import Awaitable

_this_thread = threading.local()


async def wait_for[T](awaitable: Awaitable[T], is_async: bool) -> T:
    return await awaitable if is_async else block_on(awaitable)


def block_on[T](awaitable: Awaitable[T]) -> T:
    """Waits from sync code. It always uses the same event loop for one thread's calls, because
    the connections and locks that a tool keeps work only on the loop where they began."""
    import asyncio

    async def wait() -> T:
        return await awaitable

    if sys.platform == "emscripten":
        # Pyodide has no threads, but its asyncio.run works inside the loop that is always running.
        return asyncio.run(wait())
    context = contextvars.copy_context()
    if asyncio._get_running_loop():
        # As in Jupyter: this thread's loop is busy with our caller, so another thread waits.
        if not hasattr(_this_thread, "helper"):
            from concurrent.futures import ThreadPoolExecutor

            _this_thread.helper = ThreadPoolExecutor(1, "py_agent")
        result: T = _this_thread.helper.submit(context.run, block_on, awaitable).result()
        return result
    if not hasattr(_this_thread, "runner"):
        _this_thread.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        weakref.finalize(threading.current_thread(), _this_thread.runner.get_loop().close)
    result = _this_thread.runner.run(wait(), context=context)
    return result
