"""What a running tool, and any agent that it runs, can find out about the run that called it."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from py_agent.models.limits import Limits
from py_agent.usage import Usage
from py_agent.wire import ToolCall


@dataclass(frozen=True)
class Caller:
    provider: str = ""
    is_async: bool = False
    totals: tuple[Usage, ...] = ()
    """Those of the run and of each run around it. The same goes for `limits` and `approvers`."""
    limits: tuple[Limits, ...] = ()
    approvers: tuple[Callable[[ToolCall], Any], ...] = ()
    approved: Sequence[object] = ()
    """The tools that the approval of the running call covers: those that its tool wraps."""
    approved_call: Any = None
    """The running call, as a `partial`. Its approval covers no other arguments than these."""


current_caller: ContextVar[Caller | None] = ContextVar("current_caller", default=None)
"""Set while a tool call runs."""
