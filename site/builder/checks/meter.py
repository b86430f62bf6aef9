"""Stands between an example and a real provider. It alone has the key, and it keeps the budget."""

import secrets
import time
from dataclasses import replace
from importlib import import_module
from itertools import count

import httpx2
from py_agent import wire
from py_agent.failures import diagnose, without_key
from py_agent.models.connection import Connection
from py_agent.models.retries import countdown
from py_agent.models.transport import client_for
from py_agent.practice.model import Response, error_response
from py_agent.practice.situation import HttpError
from py_agent.prices import price

USUAL_REQUESTS = 1000

# After one of these, every other example would fail in the same way.
LASTING_FAILURES = ("bad_key", "no_credit", "daily_limit")


class Meter:
    """For a `Server`, which passes it one request at a time."""

    def __init__(self, connection: Connection, budget: float, requests: int | None) -> None:
        self.connection, self.budget = connection, budget
        self.most_requests = requests or USUAL_REQUESTS
        self._needs_prices = connection.provider.needs_key and not requests
        self.requests = self.unpriced = 0
        self.spent = 0.0
        self.stopped = ""
        """Why no more requests are sent, once none are."""
        self.prefix = f"/{secrets.token_hex()}/v1"
        """Whatever else on this computer finds the port cannot guess this."""

    def respond(self, method: str, url_path: str, body: bytes) -> Response:
        path = url_path.removeprefix(f"{self.prefix}/").partition("?")[0]
        paths = {wire.PATHS[format]: format for format in self.connection.provider.formats}
        format: wire.Format | None = "chat" if path == "embeddings" else paths.get(path)
        if method != "POST" or not format or not url_path.startswith(f"{self.prefix}/"):
            return _refusal(f"A live check sends only {', '.join(paths)} and embeddings.")
        self.stopped = self.stopped or self._limit_reached()
        if self.stopped:
            return _refusal(self.stopped)
        self.requests += 1
        try:
            reply = self._send(replace(self.connection, format=format), path, body)
        except ConnectionError as error:
            self.stopped = str(error)
            return _refusal(self.stopped)
        if reply.is_success:
            self._count(wire.read_body(format, reply.content))
        headers = {"content-type": reply.headers.get("content-type", "application/json")}
        return Response(reply.status_code, headers, [self._without_key(reply.content)])

    def _without_key(self, body: bytes) -> bytes:
        text = without_key(body.decode(errors="surrogateescape"), self.connection.api_key)
        return text.encode(errors="surrogateescape")

    def _limit_reached(self) -> str:
        if self.spent >= self.budget:
            return f"The budget of ${self.budget:g} is spent. Raise it with --budget."
        if self.requests >= self.most_requests:
            return f"{self.requests} requests have been sent. Allow more with --requests."
        if self.unpriced and self._needs_prices:
            return "A reply had no known price, so no budget can be kept. Set --requests instead."
        return ""

    def _count(self, reply: wire.Reply) -> None:
        cost = price(self.connection.provider.id, reply.model or self.connection.model, reply.usage)
        self.spent += cost or 0
        self.unpriced += cost is None

    def _send(self, connection: Connection, path: str, body: bytes) -> httpx2.Response:
        """Waits out a per-minute limit, which a free key soon meets."""
        for attempt in count():
            reply = _post(connection, path, body)
            if reply.is_success:
                break
            provider, text = connection.provider.id, self._without_key(reply.content)
            failure = diagnose(provider, reply.status_code, reply.headers, text, connection.model)
            if failure.kind in LASTING_FAILURES:
                self.stopped = f"{failure.message} {failure.next}"
            if not (wait := countdown(failure, attempt)):
                break
            print(f"    Waiting {wait} s for the provider's rate limit.", flush=True)
            time.sleep(wait)
        return reply


def _post(connection: Connection, path: str, body: bytes) -> httpx2.Response:
    sdk = import_module(connection.sdk)
    path = f"/v1/{path}" if connection.format == "messages" else f"/{path}"
    try:
        reply: httpx2.Response = client_for(connection).post(
            path, content=body, cast_to=httpx2.Response
        )
    except sdk.APIStatusError as error:
        reply = error.response
    except sdk.APIConnectionError as error:
        cause = error.__cause__ or error
        raise ConnectionError(f"{connection.base_url} did not answer: {cause}") from None
    return reply


def _refusal(message: str) -> Response:
    return error_response("chat", HttpError(400, message))
