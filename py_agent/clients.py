"""The SDKs' clients. They are slow to import and to make, so each is made late and then shared."""

from collections.abc import AsyncGenerator
from functools import lru_cache
from importlib import import_module
from typing import Any

from py_agent.connection import Connection

_async_clients: dict[object, tuple[Any, AsyncGenerator[None]]] = {}


def sdk_of(connection: Connection) -> Any:
    return import_module(_name(connection).lower())


def client(connection: Connection) -> Any:
    return _shared_client(_name(connection), **connection.client)


async def async_client(connection: Connection) -> Any:
    """The client for the running event loop, since its sockets cannot serve another."""
    import asyncio

    key = (asyncio.get_running_loop(), _name(connection), *connection.client.values())
    if key not in _async_clients:
        new = _new_client(_name(connection), "Async", **connection.client)
        closer = _close_with_loop(key, new)
        _async_clients[key] = (new, closer)
        await anext(closer)
    return _async_clients[key][0]


async def _close_with_loop(key: object, client: Any) -> AsyncGenerator[None]:
    # asyncio has no hook for the end of a loop, but it does close async generators then.
    try:
        yield
    finally:
        del _async_clients[key]
        await client.close()


def _name(connection: Connection) -> str:
    return "Anthropic" if connection.format == "messages" else "OpenAI"


def _new_client(name: str, prefix: str = "", **arguments: str) -> Any:
    # The SDKs retry by status alone, and so would retry a spent daily quota. `model` decides.
    return getattr(import_module(name.lower()), prefix + name)(**arguments, max_retries=0)


_shared_client = lru_cache(maxsize=32)(_new_client)
