"""Turns what the learner wrote into the reply that the provider's server would have sent."""

import json
import os

from py_agent import wire
from py_agent.providers import quirks_of
from py_agent.wire import Json, Message, Opaque, ToolCall
from py_agent.wire.chat_client import UNSIGNED
from py_agent.wire.lenient import obj, parse

from ...http.exchange import Pieces, Response
from ...http.trace import Step


def respond(step: Step, written: Json) -> Response:
    """`written` is a `Written`, as in `web/src/debugger/plan.ts`."""
    as_text = step.react and not written.get("verbatim")
    message = _in_react(written) if as_text else _with_calls(step, written)
    reply = wire.Reply(
        message, "tool_calls" if message.tool_calls else "end", None, step.asked.model
    )
    request = obj(parse(step.request.body))
    if step.asked.stream:
        headers = {"content-type": "text/event-stream; charset=utf-8"}
        return Response(200, headers, Pieces(wire.write_stream(step.format, reply, request)))
    body = json.dumps(wire.write_reply(step.format, reply, request)).encode()
    return Response(200, {"content-type": "application/json"}, Pieces([body]))


def _with_calls(step: Step, written: Json) -> Message:
    calls = tuple(
        ToolCall(f"call_{os.urandom(6).hex()}", call["name"], call["arguments"])
        for call in written["calls"]
    )
    # Gemini refuses a past call with no signature. The program sends this back as it would one.
    signed = calls and quirks_of(step.provider, step.asked.model).signs_tool_calls
    opaque = Opaque({"calls": [{"extra_content": UNSIGNED}]}) if signed else None
    return Message("assistant", written["text"], calls, opaque=opaque)


def _in_react(written: Json) -> Message:
    lines = [f"Thought: {written['thought']}"] if written.get("thought") else []
    for call in written["calls"][:1]:
        lines += [f"Action: {call['name']}", f"Action Input: {call['arguments']}"]
    if not written["calls"]:
        lines.append(f"Final Answer: {written['text']}")
    return Message("assistant", "\n".join(lines))
