"""Things that go wrong with real models, on demand. Nothing here retries or repairs."""

import json

from py_agent.practice.model import error_response
from py_agent.practice.situation import HttpError
from py_agent.wire.lenient import obj

from ...http.exchange import Pieces, Response
from ...http.trace import Step
from . import writing

RETRY_AFTER_SECONDS = 1


def inject(step: Step, fault: str) -> Response:
    if fault == "timeout":
        raise TimeoutError("The debugger injected a timeout.")
    if fault == "rate_limit":
        message = "The debugger injected this rate limit. Try again in a moment."
        error = HttpError(429, message, "rate_limit_exceeded", RETRY_AFTER_SECONDS)
        reply = error_response(step.format, error)
        return Response(reply.status, reply.headers, Pieces(reply.chunks))
    call = _malformed_call(step) if fault == "malformed" else _unknown_call(step)
    return writing.respond(step, {"text": "", "calls": [call]})


def _malformed_call(step: Step) -> dict[str, str]:
    if not step.tools:
        return _unknown_call(step)
    # A tool that needs no arguments might never look at them.
    tool = max(step.tools, key=lambda tool: bool(tool.parameters.get("required")))
    name = next(iter(obj(tool.parameters.get("properties"))), "input")
    if step.format == "messages" and not step.react:
        # Anthropic sends arguments as an object, so they can be wrong but never broken JSON.
        return {"name": tool.name, "arguments": json.dumps({f"not_{name}": None})}
    return {"name": tool.name, "arguments": f'{{{json.dumps(name)}: "unfinis'}


def _unknown_call(step: Step) -> dict[str, str]:
    name = "no_such_tool"
    while any(tool.name == name for tool in step.tools):
        name += "_either"
    return {"name": name, "arguments": "{}"}
