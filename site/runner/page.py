"""All that Python sends to the page goes through here. `web/src/sandbox/worker.ts` receives it."""

import json
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from pyodide.ffi import can_run_sync, run_sync, to_js

# A snapshot cannot hold a JavaScript object, so this is set after each restore.
bridge: Any = None


class CannotWait(RuntimeError):
    """The browser has no JSPI, so code that is not `async` cannot wait for anything."""


def emit(type: str, **fields: object) -> None:
    """Tell the page of an event, as listed in `web/src/run/events.ts`. `None` is left out."""
    if bridge is not None:
        present = {name: value for name, value in fields.items() if value is not None}
        bridge.emit(json.dumps({"type": type, **present}, default=str))


def report(data: object) -> None:
    """Send JSON data to the code on the page that asked for this task."""
    emit("report", data=data)


def ask(type: str, body: bytes = b"", **fields: object) -> Awaitable[Any]:
    """Ask the page for something, as listed in `web/src/sandbox/messages.ts`."""
    question = json.dumps({"type": type, **fields})
    answer: Awaitable[Any] = bridge.ask(question, to_js(body) if body else None)
    return answer


def require_waiting(what: str, otherwise: str = "") -> None:
    """Fail clearly if this browser cannot do `what`, which has to wait."""
    if can_run_sync():
        return
    message = f"{what} needs a browser that lets Python wait (WebAssembly JSPI)."
    next_step = f"Use Chrome or Edge 137, Firefox 153 or Safari 27, or later. {otherwise}".strip()
    emit("problem", kind="unsupported", message=message, next=next_step)
    raise CannotWait(f"{message} {next_step}")


def wait_for[T](work: Awaitable[T]) -> T:
    """Finish `work` from code that is not `async`.

    It is stepped by hand, so work that never has to wait, such as a call to the practice model,
    needs neither JSPI nor a turn of the event loop.
    """
    steps = work.__await__()
    try:
        while True:
            future = steps.send(None)
            with suppress(Exception):  # The next step raises it again, inside `work`.
                run_sync(future)
    except StopIteration as finished:
        result: T = finished.value
        return result
