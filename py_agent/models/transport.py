"""One request, sent through the provider's official SDK."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from typing import Any

from py_agent import wire
from py_agent.models.connection import Connection

type Receive = Callable[[bytes], Awaitable[None]]

# A client is slow to make, so each is shared. An async one's sockets serve only one event loop.
_async_clients: dict[object, tuple[Any, AsyncGenerator[None]]] = {}


class Failed(Exception):
    """No reply came. `status` is 0 if the server never answered. With no body, `cause` says why."""

    def __init__(
        self, status: int, headers: Mapping[str, str], body: str, cause: object = None
    ) -> None:
        self.status, self.headers, self.body, self.cause = status, headers, body, cause


async def post(
    connection: Connection, body: wire.Json, timeout: float, receive: Receive, is_async: bool
) -> None:
    """Send a request, and give `receive` each chunk of the response. Raises `Failed`."""
    import httpx2

    format = connection.format
    # `client.post` is the SDKs' way to send a body as it is. `create` would check the whole
    # conversation against its types at every step, which takes longer than all else here.
    arguments = {
        "path": ("/v1/" if format == "messages" else "/") + wire.PATHS[format],
        "content": json.dumps(body, separators=(",", ":")).encode(),
        "cast_to": httpx2.Response,
        "stream": bool(body.get("stream")),
        "options": {"timeout": timeout},
    }
    with _raising_failed(connection):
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


@contextmanager
def _raising_failed(connection: Connection) -> Iterator[None]:
    import httpx2

    sdk = import_module(connection.sdk)
    try:
        yield
    except sdk.APIStatusError as error:
        raise Failed(error.status_code, error.response.headers, error.response.text) from None
    except sdk.APIConnectionError as error:
        raise Failed(0, {}, "", error.__cause__ or error) from None
    except httpx2.RequestError as error:  # In the middle of a stream.
        raise Failed(0, {}, "", error) from None
