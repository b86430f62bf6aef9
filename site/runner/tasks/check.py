"""The check in Settings: is the key good, is this a model server, and does the model answer?"""

import json

from py_agent import wire
from py_agent.providers import PROVIDERS

from .. import page, transport
from ..exchange import Request
from ..job import Job

TIMEOUT_SECONDS = 60


async def perform(job: Job) -> None:
    """The transport reports whatever goes wrong, as it would for a program."""
    provider, setting = PROVIDERS[job.provider], job.settings[job.provider]
    headers = {"content-type": "application/json", "anthropic-version": "2023-06-01"}

    async def call(path: str, body: wire.Json | None = None) -> bytes:
        url = f"{setting.base_url.rstrip('/')}/{path.lstrip('/')}"
        method, sent = ("POST", json.dumps(body).encode()) if body else ("GET", b"")
        response = await transport.send(Request(method, url, headers, sent, TIMEOUT_SECONDS))
        if response.status >= 400:
            raise _Reported
        return await response.read_all()

    try:
        if provider.key_check_path != "models":
            await call(provider.key_check_path)
        listing = await call("models")
        json.loads(listing)["data"]  # Any other server fails here, before it is sent a message.
        if setting.model:
            # A good key proves neither that there is credit nor that it may use this model.
            format = provider.formats[0]
            hello = wire.Request(
                setting.model,
                [wire.Message("user", "Say OK.")],
                settings=wire.ModelSettings(max_tokens=16),
                provider=provider.id,
            )
            await call(wire.PATHS[format], wire.write_request(format, hello))
    except _Reported:
        pass
    except ValueError, LookupError, TypeError:
        message = f"{setting.base_url} answered, but not with a list of models."
        next_step = "Check the address. It usually ends in /v1."
        page.emit("problem", kind="unreachable", message=message, next=next_step)
    except OSError as error:
        if not hasattr(error, "problem"):
            page.emit("problem", kind="unreachable", message=str(error), next="Try again.")


class _Reported(Exception):
    """The provider refused, and the page has been told why."""
