"""Carrying out a step's tool calls. Whatever goes wrong becomes a result for the model to read."""

import inspect
from collections.abc import AsyncIterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from py_agent.calling import approval, content
from py_agent.calling.caller import Caller, current_caller
from py_agent.calling.tool import Delegate, Tool, tools_inside
from py_agent.hooks import Hooks, call_hook
from py_agent.waiting import wait_for
from py_agent.wire import ToolCall, ToolResult


@dataclass
class PendingCall:
    """One tool call, on its way to a result."""

    call: ToolCall
    result: ToolResult
    """What to record if the run ends now."""
    function: partial[Any] | None = None
    """The tool with its arguments, if it is to run."""
    returned: ToolResult | None = None
    """What the tool gave back, before any hook has seen it."""


def results_of(calls: Sequence[PendingCall]) -> tuple[ToolResult, ...]:
    return tuple(pending.result for pending in calls)


class Toolbox:
    """The tools of one run."""

    def __init__(self, tools: Sequence[Tool], hooks: Sequence[Hooks], caller: Caller) -> None:
        self._tools: dict[str, Tool] = {}
        for tool in tools:
            if tool.name in self._tools:
                raise ValueError(f"Two tools are named {tool.name!r}. Rename one of them.")
            self._tools[tool.name] = tool
        self._before = [each.before_tool for each in hooks if each.before_tool]
        self._after = [each.after_tool for each in hooks if each.after_tool]
        self._caller = caller

    async def prepare(self, calls: Sequence[ToolCall]) -> list[PendingCall]:
        """Check each call's arguments, and get any approval that it needs. No tool runs yet."""
        return [await self._prepare(call) for call in calls]

    async def run(self, calls: Sequence[PendingCall]) -> None:
        """Give each call its result. In an async run, the async tools run at the same time."""
        ready = [pending for pending in calls if pending.function]
        if self._caller.is_async and len(ready) > 1:
            import asyncio

            async with asyncio.TaskGroup() as group:
                for pending in ready:
                    group.create_task(self._run_one(pending), eager_start=True)
        else:
            for pending in ready:
                await self._run_one(pending)
        for pending in calls:
            pending.result = await self._reviewed(pending.call, pending.returned or pending.result)

    async def _prepare(self, call: ToolCall) -> PendingCall:
        for hook in self._before:
            answer = await call_hook(hook, self._caller.is_async, call)
            if answer is False:
                return _refused(call, "This call is not allowed, so it did not run.")
            if result := _result_from_hook(answer, call, is_error=False):
                return PendingCall(call, result)
        if not (tool := self._tools.get(call.name)):
            names = ", ".join(self._tools) or "none"
            return _refused(call, f"There is no tool named {call.name!r}. The tools are: {names}.")
        try:
            function = tool.bind(call.arguments)
        except Exception as error:  # A validator of the user's may raise anything.
            reason = f"Wrong arguments for {call.name}. {error}. Fix them and call it again."
            return _refused(call, reason)
        if tool.needs_approval and not await approval.is_approved(call, self._caller):
            return _refused(call, approval.REFUSED)
        if self._caller.is_async and isinstance(tool.function, Delegate):
            function = partial(tool.function.arun, **function.keywords)
        return PendingCall(call, _interrupted(call, "did not run"), function)

    async def _run_one(self, pending: PendingCall) -> None:
        pending.result = _interrupted(pending.call, "may have run, but gave no result")
        approved = tools_inside(self._tools[pending.call.name])
        caller = replace(self._caller, approved=approved, approved_call=pending.function)
        with current_caller.set(caller):
            pending.returned = await self._call(pending.call, pending.function)
        if not self._after:  # A hook may remove secrets, so what it has not seen is not kept.
            pending.result = pending.returned

    async def _call(self, call: ToolCall, function: Any) -> ToolResult:
        failure = "raised"
        try:
            value = function()
            if inspect.isawaitable(value):
                value = await wait_for(value, self._caller.is_async)
            failure = "ran, but reading what it returned raised"
            if isinstance(value, AsyncIterable):
                value = await wait_for(content.collect(value), self._caller.is_async)
            return _result(call, value, is_error=False)
        except Exception as error:
            return _error(call, f"{call.name} {failure} {type(error).__name__}: {error}")

    async def _reviewed(self, call: ToolCall, result: ToolResult) -> ToolResult:
        for hook in self._after:
            answer = await call_hook(hook, self._caller.is_async, call, result)
            result = _result_from_hook(answer, call, result.is_error) or result
        return result


def _result_from_hook(answer: object, call: ToolCall, is_error: bool) -> ToolResult | None:
    """The result that a hook's answer sets, or None if the hook was only watching."""
    match answer:
        case str():
            return _result(call, answer, is_error)
        case ToolResult():
            return _result(call, answer.content, answer.is_error)
        case dict() | ToolCall() if answer != call:
            # The hook meant to change something, and going on unchanged could run or leak it.
            raise TypeError(
                f"A tool hook returned a {type(answer).__name__}, which an agent cannot use. "
                "Return a string to set the tool's result, or None to change nothing."
            )
    return None


def _result(call: ToolCall, value: object, is_error: bool) -> ToolResult:
    # A lone surrogate, as in a badly encoded file name, would spoil every later request.
    text = content.as_text(value).encode(errors="replace").decode()
    return ToolResult(call.id, call.name, text, is_error)


def _error(call: ToolCall, reason: str) -> ToolResult:
    return _result(call, f"Error: {reason}", is_error=True)


def _refused(call: ToolCall, reason: str) -> PendingCall:
    return PendingCall(call, _error(call, reason))


def _interrupted(call: ToolCall, fate: str) -> ToolResult:
    return _error(call, f"The run was interrupted. This call {fate}.")
