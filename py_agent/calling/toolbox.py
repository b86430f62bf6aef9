"""Carrying out a step's tool calls. Whatever goes wrong becomes a result for the model to read."""

import inspect
from collections.abc import AsyncIterable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from py_agent.calling import approval, content
from py_agent.calling.caller import Caller, current_caller
from py_agent.calling.tool import Delegate, Tool, tools_inside
from py_agent.hooks import Hooks, call_hook, result_from
from py_agent.waiting import wait_for
from py_agent.wire import ToolCall, ToolResult


@dataclass
class PendingCall:
    """One tool call, on its way to a result."""

    call: ToolCall
    result: ToolResult
    """What to record if the run ends now."""
    function: Callable[[], Any] | None = None
    """The tool with its arguments, if it is to run."""
    approved: tuple[Tool, ...] = ()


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
        results = {id(pending): pending.result for pending in calls}

        async def run_one(pending: PendingCall) -> None:
            pending.result = _interrupted(pending.call, "may have run, but gave no result")
            results[id(pending)] = await self._call(pending)
            if not self._after:  # A hook may remove secrets, so what it has not seen is not kept.
                pending.result = results[id(pending)]

        if self._caller.is_async and len(ready) > 1:
            import asyncio

            async with asyncio.TaskGroup() as group:
                for pending in ready:
                    group.create_task(run_one(pending), eager_start=True)
        else:
            for pending in ready:
                await run_one(pending)
        for pending in calls:
            pending.result = await self._reviewed(pending.call, results[id(pending)])

    async def _prepare(self, call: ToolCall) -> PendingCall:
        for hook in self._before:
            answer = await call_hook(hook, self._caller.is_async, call)
            if answer is False:
                return PendingCall(
                    call, _error(call, "This call is not allowed, so it did not run.")
                )
            if result := result_from(answer, call, _result(call, "")):
                return PendingCall(call, result)
        if not (tool := self._tools.get(call.name)):
            names = ", ".join(self._tools) or "none"
            reason = f"There is no tool named {call.name!r}. The tools are: {names}."
            return PendingCall(call, _error(call, reason))
        try:
            function = tool.bind(call.arguments)
        except Exception as error:  # A validator of the user's may raise anything.
            reason = f"Wrong arguments for {call.name}. {error}. Fix them and call it again."
            return PendingCall(call, _error(call, reason))
        if tool.needs_approval and not await approval.is_approved(call, self._caller):
            return PendingCall(call, _error(call, approval.REFUSED))
        if self._caller.is_async and isinstance(tool.function, Delegate):
            assert isinstance(function, partial)
            function = partial(tool.function.arun, **function.keywords)
        approved = tuple(tools_inside(tool)) if tool.needs_approval else ()
        return PendingCall(call, _interrupted(call, "did not run"), function, approved)

    async def _call(self, pending: PendingCall) -> ToolResult:
        call, caller = pending.call, self._caller
        assert pending.function
        token = current_caller.set(replace(caller, approved=pending.approved))
        failure = "raised"
        try:
            value = pending.function()
            if inspect.isawaitable(value):
                value = await wait_for(value, caller.is_async)
            failure = "ran, but reading what it returned raised"
            if isinstance(value, AsyncIterable):
                value = await wait_for(content.collect(value), caller.is_async)
            return _result(call, value if isinstance(value, str) else content.as_text(value))
        except Exception as error:
            return _error(call, f"{call.name} {failure} {type(error).__name__}: {error}")
        finally:
            current_caller.reset(token)

    async def _reviewed(self, call: ToolCall, result: ToolResult) -> ToolResult:
        for hook in self._after:
            answer = await call_hook(hook, self._caller.is_async, call, result)
            result = result_from(answer, call, result) or result
        return result


def _result(call: ToolCall, text: str, is_error: bool = False) -> ToolResult:
    # A lone surrogate, as in a badly encoded file name, would spoil every later request.
    return ToolResult(call.id, call.name, text.encode(errors="replace").decode(), is_error)


def _error(call: ToolCall, reason: str) -> ToolResult:
    return _result(call, f"Error: {reason}", is_error=True)


def _interrupted(call: ToolCall, fate: str) -> ToolResult:
    return _error(call, f"The run was interrupted. This call {fate}.")
