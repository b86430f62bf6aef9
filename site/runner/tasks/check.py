"""The check in Settings: is the key good, is this a model server, and does the model answer?"""

import json
from dataclasses import replace

from py_agent import wire
from py_agent.failures import Failure, diagnose
from py_agent.providers import PROVIDERS
from py_agent.wire.lenient import error_of, obj, parse

from .. import page
from ..http import transport
from ..http.broker import Unanswered
from ..http.exchange import Request
from ..job import Job

TIMEOUT_SECONDS = 60
HEADERS = {"content-type": "application/json", "anthropic-version": "2023-06-01"}


class _Reported(Exception):
    """The provider refused, and the transport has told the page why."""


async def perform(job: Job) -> None:
    """Reports `passed` only after reading the model's reply. `run/index.ts` waits for that."""
    try:
        failure = await _check_account(job) or await _check_model(job)
    except _Reported, Unanswered:
        return
    except TimeoutError as error:
        failure = Failure("unreachable", str(error), "Check again, or choose a smaller model.")
    except ConnectionError as error:
        failure = Failure("unreachable", str(error), "Check again.")
    if failure:
        words = {"message": failure.message, "next": failure.next, "detail": failure.detail}
        page.emit("problem", kind=failure.kind, provider=job.provider, **words)
    else:
        page.report({"passed": True})


async def _check_account(job: Job) -> Failure | None:
    """Any server that is not a model server fails here, before it is sent a message."""
    provider, base_url = PROVIDERS[job.provider], job.settings[job.provider].base_url
    if provider.key_check_path != "models":
        await _call(job, provider.key_check_path)
    body = await _call(job, "models")
    listing = parse(body)
    if "data" in obj(listing) and not error_of(listing):
        return None
    failure = diagnose(provider.id, 200, {}, body)
    if failure.kind not in ("unreachable", "server_error"):
        return failure
    return replace(
        failure,
        kind="unreachable",
        message=f"{base_url} answered, but not with a list of models.",
        next="Check whether a proxy or a sign-in page is in the way."
        if provider.needs_key
        else "Check the address. It usually ends in /v1.",
    )


async def _check_model(job: Job) -> Failure | None:
    """A good key proves neither that there is credit nor that it may use this model."""
    model, format = job.settings[job.provider].model, PROVIDERS[job.provider].formats[0]
    if not model:
        return Failure(
            "unknown_model",
            "The server is up, but no model that can chat is chosen.",
            "Download one that can call tools (with Ollama, `ollama pull MODEL`). "
            "Then choose it in Settings, and check again.",
        )
    hello = wire.Request(
        model,
        [wire.Message("user", "Say OK.")],
        settings=wire.ModelSettings(max_tokens=16),
        provider=job.provider,
    )
    body = await _call(job, wire.PATHS[format], wire.write_request(format, hello))
    # Proxies and some servers send a web page or an error with the status 200.
    is_reply = wire.read_body(format, body).stop != "error"
    return None if is_reply else diagnose(job.provider, 200, {}, body, model)


async def _call(job: Job, path: str, body: wire.Json | None = None) -> bytes:
    url = f"{job.settings[job.provider].base_url.rstrip('/')}/{path.lstrip('/')}"
    method, sent = ("POST", json.dumps(body).encode()) if body else ("GET", b"")
    response = await transport.send(Request(method, url, HEADERS, sent, TIMEOUT_SECONDS))
    if response.status >= 400:
        raise _Reported
    return await response.read_all()
