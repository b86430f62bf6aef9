"""Asking whether a tool call may run."""

import json
from collections.abc import Iterator, Mapping
from inspect import BoundArguments, isawaitable
from typing import Any

from py_agent.calling.caller import Caller
from py_agent.repairs.written_calls import new_call_id
from py_agent.waiting import block_on, wait_for
from py_agent.wire import ToolCall

REFUSED = "The user did not approve this call, so it did not run. Do not repeat it."


def ask_in_terminal(call: ToolCall) -> bool:
    """Ask with `input()` whether a tool call may run. With nobody there, the answer is no."""
    # What a model writes must not move the cursor and hide part of what is being approved.
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in call.arguments)
    try:
        return input(f"Allow {call.name}({shown})? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


async def is_approved(call: ToolCall, caller: Caller) -> bool:
    for answer in _answers(call, caller):
        if (await wait_for(answer, caller.is_async) if isawaitable(answer) else answer) is not True:
            return False
    return True


def has_approved_arguments(call: BoundArguments, caller: Caller) -> bool:
    """A wrapper may pass on what was approved, and add to it, but may not change it."""
    defaults = {name: each.default for name, each in call.signature.parameters.items()}
    given = defaults | call.arguments | call.kwargs
    by_name, by_position = caller.approved_call.keywords, caller.approved_call.args
    return all(given.get(name, value) == value for name, value in by_name.items()) and all(
        value in call.args for value in by_position
    )


def require_approval(name: str, arguments: Mapping[str, Any], caller: Caller) -> None:
    """For a tool that another tool calls as a plain function, which cannot `await` the answer."""
    call = ToolCall(new_call_id(), name, json.dumps(arguments, default=str))
    for answer in _answers(call, caller):
        if (block_on(answer) if isawaitable(answer) else answer) is not True:
            raise PermissionError(REFUSED)


def _answers(call: ToolCall, caller: Caller) -> Iterator[Any]:
    """From the `approve` of each agent above this one, and then from its own. All must agree."""
    return (approve(call) for approve in caller.approvers or [ask_in_terminal])
