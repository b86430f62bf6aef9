"""Every change that the sandbox makes to a framework. Each is made when its module is imported."""

import asyncio
import contextvars
import hmac
import os
from typing import Any

from .. import page
from ..packages.adapters import for_httpx2
from ..packages.imports import on_import


def install() -> None:
    on_import("httpx", for_httpx2.adapt)
    on_import("httpx2", _without_certificates)
    on_import("anyio", _anyio_on_the_running_loop)
    on_import("anyio.to_thread", _anyio_without_threads)
    on_import("langgraph._internal._queue", _langgraph_streams_without_threads)
    on_import("langsmith.utils", _langsmith_without_tracing)
    on_import("agents", _agents_without_tracing)
    on_import("agents.run", _agents_on_the_running_loop)
    on_import("mcp.server.request_state", _mcp_without_cryptography)


def _without_certificates(httpx2: Any) -> None:
    """The browser checks certificates, and its Python has no TLS to build a context with."""
    httpx2.create_ssl_context = lambda *args, **kwargs: True


def _anyio_on_the_running_loop(anyio: Any) -> None:
    """The browser's event loop is always running, and `anyio.run` would refuse to start there."""
    anyio.run = lambda function, *args, **options: asyncio.run(function(*args))


def _anyio_without_threads(to_thread: Any) -> None:
    """This is how Pydantic AI and MCP call a tool that is not `async`."""

    async def run_sync(function: Any, *args: Any, **options: Any) -> Any:
        return contextvars.copy_context().run(function, *args)

    to_thread.run_sync = run_sync


def _langgraph_streams_without_threads(queue: Any) -> None:
    """A stream waits here for other threads. There are none, so it must not wait."""
    queue.SyncQueue.wait = lambda *args, **kwargs: None


def _langsmith_without_tracing(utils: Any) -> None:
    """Tutorials often set `LANGSMITH_TRACING`, which would send each conversation to LangSmith."""
    utils.tracing_is_enabled = lambda *args, **kwargs: False


def _agents_without_tracing(agents: Any) -> None:
    """The default processor uploads each run to OpenAI. A program can still add its own."""
    agents.set_trace_processors([])


def _agents_on_the_running_loop(run: Any) -> None:
    def run_sync(runner: Any, *args: Any, **kwargs: Any) -> Any:
        page.require_waiting("Runner.run_sync()", "Here, write `await Runner.run(...)` instead.")
        return asyncio.run(runner.run(*args, **kwargs))

    run.AgentRunner.run_sync = run_sync


def _mcp_without_cryptography(request_state: Any) -> None:
    """By default a server encrypts the state that it lends to a client. Here it only signs it."""

    class Signed:
        def __init__(self) -> None:
            self._key = os.urandom(32)

        def seal(self, payload: bytes) -> str:
            return self._sign(payload.hex())

        def unseal(self, token: str) -> bytes:
            text = token.partition(".")[0]
            if not (token.isascii() and hmac.compare_digest(token, self._sign(text))):
                raise request_state.InvalidRequestState("seal")
            return bytes.fromhex(text)

        def _sign(self, text: str) -> str:
            return f"{text}.{hmac.new(self._key, text.encode(), 'sha256').hexdigest()}"

    def ephemeral(cls: Any, /, **options: Any) -> Any:
        return cls(codec=Signed(), **options)

    request_state.RequestStateSecurity.ephemeral = classmethod(ephemeral)
