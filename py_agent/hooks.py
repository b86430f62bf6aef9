"""Functions of your own that an agent calls as it works."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from py_agent.waiting import wait_for
from py_agent.wire import Message, Reply, ToolCall, ToolResult


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """Functions to call during a run. Each may be `async`. An exception in one ends the run.

    Attributes:
        before_model: Given the messages that are about to be sent.
        after_model: Given the reply.
        before_tool: Given a tool call. If it returns a string, that is the tool result, and the
            tool does not run. If it returns `False`, the call is refused.
        after_tool: Given a tool call and its result. If it returns a string, that replaces the
            result's content.
    """

    before_model: Callable[[Sequence[Message]], object] | None = None
    after_model: Callable[[Reply], object] | None = None
    before_tool: Callable[[ToolCall], object] | None = None
    after_tool: Callable[[ToolCall, ToolResult], object] | None = None


async def call_hook(hook: Callable[..., Any], is_async: bool, *arguments: object) -> Any:
    answer = hook(*arguments)
    return await wait_for(answer, is_async) if inspect.isawaitable(answer) else answer
