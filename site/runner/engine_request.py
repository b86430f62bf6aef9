"""A program's request, in any format, as the engine of the device model takes it.

The engine is llama.cpp, which speaks Chat Completions with some fields of its own. The builder
uses this too, so that a page can have an example's prompt read before anyone presses Run.
"""

from dataclasses import replace

from py_agent import wire
from py_agent.providers import DEVICE
from py_agent.wire import BadRequest, Format, Json
from py_agent.wire.images import MARK, set_images_aside
from py_agent.wire.lenient import count, obj, objs

_PASSED_ON = ("top_p", "top_k", "seed", "presence_penalty", "frequency_penalty", "logit_bias")
_RANGES = {
    "temperature": (0, 2),
    "top_p": (0, 1),
    "top_logprobs": (0, 20),
    "seed": (-(2**63), 2**63),
    **dict.fromkeys(("max_tokens", "max_completion_tokens", "max_output_tokens"), (1, 10**6)),
}
USUAL_MAX_TOKENS = 1024
"""A small model can repeat itself without end, which would take a quarter of an hour."""


def engine_request(format: Format, body: Json) -> tuple[Json, wire.Request]:
    """The engine's request, and the conversation that it holds. Raises `BadRequest`."""
    wire.check_request(format, body)
    _refuse_what_cannot_be_done(body)
    body, images = set_images_aside(body)
    asked = wire.read_request(format, body)
    extra = {name: body[name] for name in _PASSED_ON if body.get(name) is not None}
    stop = body.get("stop") or body.get("stop_sequences") or []
    serial = obj(body.get("tool_choice")).get("disable_parallel_tool_use") is True
    extra |= {
        "stop": [stop] if isinstance(stop, str) else stop,
        "parallel_tool_calls": not serial and body.get("parallel_tool_calls") is not False,
    }
    if wants_logprobs(body):
        extra["n_probs"] = max(1, count(body.get("top_logprobs")))
    if images:
        extra["images"] = {"mark": MARK, "data": images}
    if format == "messages" and body["messages"][-1]["role"] == "assistant":
        # Only Anthropic's format asks the model to go on from the words that it was given.
        extra |= {"continue_final_message": True, "add_generation_prompt": False}
    # A model this small makes many more mistakes when it picks tokens at random.
    temperature = asked.settings.temperature or 0
    most = asked.settings.max_tokens or USUAL_MAX_TOKENS
    settings = replace(asked.settings, temperature=temperature, max_tokens=most, extra_body=extra)
    asked = replace(asked, settings=settings, stream=True, provider=DEVICE.id)
    try:
        return wire.write_request("chat", asked), asked
    except ValueError as error:
        raise BadRequest(str(error)) from None


def wants_logprobs(body: Json) -> bool:
    return body.get("logprobs") is True or "output_text.logprobs" in str(body.get("include"))


def _refuse_what_cannot_be_done(body: Json) -> None:
    """Leaving these out would give an answer to a different request."""
    if count(body.get("n")) > 1:
        raise BadRequest("It writes one reply to a request. Leave out n, and ask again.", "n")
    for name, (least, most) in _RANGES.items():
        value = body.get(name)
        if value is not None and not (type(value) in (int, float) and least <= value <= most):
            raise BadRequest(f"{name} must be a number from {least} to {most}.", name)
    if not isinstance(body.get("stop") or "", str | list):
        raise BadRequest("stop must be a text or a list of texts.", "stop")
    for tool in objs(body.get("tools")):
        if tool.get("type") not in (None, "function") and "input_schema" not in tool:
            message = f"It can call only the program's own functions, not {tool['type']!r} tools."
            raise BadRequest(message, "tools")
