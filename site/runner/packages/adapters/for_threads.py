"""The browser's Python cannot start a thread, so a thread pool runs each job as it is given."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


def adapt(thread: Any) -> None:
    def submit(pool: Any, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(job(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future

    thread.ThreadPoolExecutor.submit = submit
