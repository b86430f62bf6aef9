"""Anthropic binds a reply's thinking to all that the model had seen before it."""

import hashlib

from py_agent.wire.types import Request, digest_of


def prefix_of(request: Request) -> str:
    """The digest of all that comes before the reply to `request`."""
    running = _start(request)
    running.update("".join([message.digest for message in request.messages]).encode())
    return running.hexdigest()


def still_bound(request: Request) -> list[bool]:
    """For each message, whether it has opaque data and nothing before it has changed since."""
    running, bound = _start(request), []
    for message in request.messages:
        bound.append(message.opaque is not None and message.opaque.prefix == running.hexdigest())
        running.update(message.digest.encode())
    return bound


def _start(request: Request) -> hashlib.blake2b:
    digests = [digest_of(request.system), *(tool.digest for tool in request.tools)]
    return hashlib.blake2b("".join(digests).encode(), digest_size=8)
