"""After a request fails: whether to try it again and when, or which error to raise."""

import math
import time

from py_agent.errors import ProviderError
from py_agent.failures import Failure, without_key
from py_agent.models.connection import Connection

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
    connection: Connection, failure: Failure, attempt: int, is_async: bool
) -> None:
    """Returns when the request should be sent again. `attempt` counts from 0."""
    wait = wait_before_retry(failure.kind, failure.wait, attempt)
    if not failure.retry or wait is None:
        message = without_key(f"{failure.message} {failure.next}", connection.api_key)
        raise ProviderError(failure.kind, message, without_key(failure.detail, connection.api_key))
    import logging

    # A minute of silence would look like a hang.
    notice, cause = "%s: %s. Trying again in %.0f s.", failure.kind.replace("_", " ")
    logging.getLogger("py_agent").warning(notice, connection.provider.name, cause, wait)
    if is_async:
        import asyncio

        await asyncio.sleep(wait)
    else:
        time.sleep(wait)
