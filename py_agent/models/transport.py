"""One request, sent through the provider's official SDK."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from typing import Any

from py_agent import wire
from py_agent.failures import Failure, diagnose
from py_agent.models.connection import Connection

type Receive = Callable[[bytes], Awaitable[None]]

# A client is slow to make, so each is shared. An async one's sockets serve only one event loop.
_async_clients: dict[object, tuple[Any, AsyncGenerator[None]]] = {}


async def post(
    connection: Connection, body: wire.Json, timeout: float, receive: Receive, is_async: bool
) -> Failure | None:
    """Send a request, and give `receive` each chunk of the response. Says why, if it fails."""
    import httpx2

    format, sdk = connection.format, import_module(connection.sdk)
    # `client.post` is the SDKs' way to send a body as it is. `create` would check the whole
    # conversation against its types at every step, which takes longer than all else here.
    arguments = {
        "path": ("/v1/" if format == "messages" else "/") + wire.PATHS[format],
        "content": json.dumps(body, separators=(",", ":")).encode(),
        "cast_to": httpx2.Response,
        "stream": bool(body.get("stream")),
        "options": {"timeout": timeout},
    }
    try:
        if is_async:
            response = await (await _async_client(connection)).post(**arguments)
            try:
                async for chunk in response.aiter_bytes():
                    await receive(chunk)
            finally:
                await response.aclose()
        else:
            response = client_for(connection).post(**arguments)
            try:
                for chunk in response.iter_bytes():
                    await receive(chunk)
            finally:
                response.close()
    except sdk.APIStatusError as error:
        status, headers, text = error.status_code, error.response.headers, error.response.text
        failure = diagnose(connection.provider.id, status, headers, text, connection.model)
        # The browser forbids a retry after doing its own waiting.
        is_final = headers.get("x-should-retry") == "false"
        return replace(failure, retry=False) if is_final else failure
    except sdk.APIConnectionError as error:
        return _unreachable(connection, error.__cause__ or error, timeout)
    except httpx2.RequestError as error:  # In the middle of a stream.
        return _unreachable(connection, error, timeout)
    return None


def _unreachable(connection: Connection, cause: BaseException, timeout: float) -> Failure:
    import httpx2

    name, detail = connection.provider.name, repr(cause)
    if isinstance(cause, httpx2.TimeoutException) and timeout is not None:
        message = f"{name} did not answer in {timeout:g} seconds."
        return Failure("unreachable", message, "Try again, or raise timeout.", detail)
    if isinstance(cause, httpx2.RemoteProtocolError | httpx2.ReadError):
        message = f"{name} closed the connection before the reply was complete."
        return Failure("unreachable", message, "Try again.", detail, retry=True)
    # Unlike one that dropped, a connection that never opened is seldom worth a wait.
    host = httpx2.URL(connection.base_url).netloc.decode()
    advice = "Check your connection, the base URL, and that the server is up."
    return Failure(
        "unreachable", f"{name} could not be reached at {host} ({cause}).", advice, detail
    )


@lru_cache(maxsize=32)
def client_for(connection: Connection) -> Any:
    return _new_client(connection, "")


async def _async_client(connection: Connection) -> Any:
    import asyncio

    key = (asyncio.get_running_loop(), connection)
    if key not in _async_clients:
        client = _new_client(connection, "Async")
        closer = _close_with_loop(key, client)
        _async_clients[key] = (client, closer)
        await anext(closer)
    return _async_clients[key][0]


async def _close_with_loop(key: object, client: Any) -> AsyncGenerator[None]:
    # asyncio has no hook for the end of a loop, but it does close async generators then.
    try:
        yield
    finally:
        del _async_clients[key]
        await client.close()


def _new_client(connection: Connection, prefix: str) -> Any:
    name = prefix + ("Anthropic" if connection.sdk == "anthropic" else "OpenAI")
    # The SDKs retry by status alone, and so would retry a spent daily quota. `retries` decides.
    return getattr(import_module(connection.sdk), name)(**connection.client, max_retries=0)
