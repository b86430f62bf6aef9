"""After a request fails: whether to try it again and when, or which error to raise."""

import math
import time

from py_agent.errors import ProviderError
from py_agent.failures import Failure, diagnose, without_key
from py_agent.models.connection import Connection
from py_agent.models.transport import Failed

RETRIES = 3
LONGEST_WAIT = 120
# For a provider that names no wait. A per-minute limit needs a minute in all.
_WAITS = {"rate_limit": (5, 20, 40)}
_OTHER_WAITS = (1, 2, 4)


def wait_before_retry(kind: str, asked: float | None, attempt: int) -> float | None:
    """The seconds to wait after a passing failure, or None to give up. `attempt` counts from 0."""
    if attempt >= RETRIES or (asked or 0) > LONGEST_WAIT:
        return None
    return _WAITS.get(kind, _OTHER_WAITS)[attempt] if asked is None else asked


def countdown(failure: Failure, attempt: int) -> int | None:
    """The whole seconds in which to sit out a rate limit, for a program that uses an SDK itself.

    An SDK retries other passing failures, but gives up long before a per-minute limit lifts.
    """
    wait = wait_before_retry(failure.kind, failure.wait, attempt)
    return max(1, math.ceil(wait)) if failure.kind == "rate_limit" and wait is not None else None


async def wait_or_raise(
    connection: Connection, failed: Failed, attempt: int, timeout: float, is_async: bool
) -> None:
    """Returns when the request should be sent again. `attempt` counts from 0."""
    error, retry, asked = explain(connection, failed, timeout)
    wait = wait_before_retry(error.kind, asked, attempt)
    # The browser forbids a retry after doing its own waiting.
    forbidden = failed.headers.get("x-should-retry") == "false"
    if not retry or forbidden or wait is None:
        raise error
    import logging

    # A minute of silence would look like a hang.
    notice, cause = "%s: %s. Trying again in %.0f s.", error.kind.replace("_", " ")
    logging.getLogger("py_agent").warning(notice, connection.provider.name, cause, wait)
    if is_async:
        import asyncio

        await asyncio.sleep(wait)
    else:
        time.sleep(wait)


def explain(
    connection: Connection, failed: Failed, timeout: float
) -> tuple[ProviderError, bool, float | None]:
    """The error to raise, whether a retry could help, and how long the provider says to wait."""
    import httpx2

    name, wait = connection.provider.name, None
    if failed.body or failed.status >= 300:
        failure = diagnose(
            connection.provider.id, failed.status, failed.headers, failed.body, connection.model
        )
        kind, message, detail = (
            str(failure.kind),
            f"{failure.message} {failure.next}",
            failure.detail,
        )
        retry, wait = failure.retry, failure.wait
    elif failed.status:
        kind, detail, retry = "server_error", str(failed.cause), True
        message = f"{name} sent no usable reply. {detail} Try again, and check the base URL."
    elif isinstance(failed.cause, httpx2.TimeoutException):
        kind, detail, retry = "unreachable", repr(failed.cause), False
        message = f"{name} did not answer in {timeout:g} seconds. Try again, or raise timeout."
    elif isinstance(failed.cause, httpx2.RemoteProtocolError | httpx2.ReadError):
        kind, detail, retry = "unreachable", repr(failed.cause), True
        message = f"{name} closed the connection before the reply was complete. Try again."
    else:
        # Unlike one that dropped, a connection that never opened is seldom worth a wait.
        kind, detail, retry = "unreachable", repr(failed.cause), False
        message = (
            f"{name} could not be reached at {httpx2.URL(connection.base_url).netloc.decode()} "
            f"({failed.cause}). Check your connection, the base URL, and that the server is up."
        )
    message, detail = (without_key(text, connection.api_key) for text in (message, detail))
    return ProviderError(kind, message, detail), retry, wait
