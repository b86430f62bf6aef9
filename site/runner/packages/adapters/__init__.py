"""Every change that the sandbox makes to a library. Each is made when that library is imported."""

from ..imports import on_import
from . import for_asyncio, for_httpx2, for_micropip, for_requests, for_threads, for_urllib


def install() -> None:
    on_import("asyncio", for_asyncio.adapt)
    on_import("concurrent.futures.thread", for_threads.adapt)
    on_import("httpx2", for_httpx2.adapt)
    on_import("micropip._compat._compat_in_pyodide", for_micropip.adapt)
    on_import("requests.adapters", for_requests.adapt)
    on_import("urllib.request", for_urllib.adapt)
