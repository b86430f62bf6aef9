"""Carrying out a step's tool calls. Whatever goes wrong becomes a result for the model to read."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from string.templatelib import Template, convert
from typing import Any

from py_agent import drivers
from py_agent.blocking import block_on
from py_agent.caller import Caller
from py_agent.drivers import Jobs, Work
from py_agent.hooks import Hooks
from py_agent.tooling import Tool, tool
from py_agent.wire import ToolCall, ToolResult


def to_tool(item: Any) -> Tool:
    """Anything that `Agent(tools=...)` takes, as a `Tool`."""
    if isinstance(item, Tool):
        return item
    if isinstance(item, tuple) and len(item) == 3:
        return Tool(*item)
    if hasattr(item, "as_tool"):
        return to_tool(item.as_tool())
    if callable(item):
        return tool(item)
    raise TypeError(
        f"{item!r} is not a tool. Pass a function (without calling it), a Tool, an Agent or a "
        "(name, description, function) tuple."
    )


def ask_in_terminal(call: ToolCall) -> bool:
    """Ask with `input()` whether a tool call may run. With nobody there, the answer is no."""
    # What a model writes must not move the cursor and hide part of what is being approved.
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in call.arguments)
    try:
        return input(f"Allow {call.name}({shown})? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


@dataclass
class Job:
    """One tool call, on its way to a result."""

    call: ToolCall
    caller: Caller
    function: Callable[[], Any] = lambda: None
    started: bool = False
    result: ToolResult | None = None
    reviewed: bool = False
    """Whether every `after_tool` hook has seen the result."""

    def run(self) -> None:
        with self._running():
            value = self.function()
            self.end(_as_text(block_on(value) if inspect.isawaitable(value) else value))

    async def arun(self) -> None:
        with self._running():
            value = self.function()
            self.end(_as_text(await value if inspect.isawaitable(value) else value))

    def end(self, content: str, is_error: bool = False) -> None:
        # A lone surrogate, as in a badly encoded file name, would spoil every later request.
        content = content.encode(errors="replace").decode()
        self.result = ToolResult(self.call.id, self.call.name, content, is_error)

    def fail(self, reason: str) -> None:
        self.end(f"Error: {reason}", is_error=True)

    @contextmanager
    def _running(self) -> Iterator[None]:
        self.started = True
        try:
            with self.caller.calling():
                yield
        except Exception as error:
            self.fail(f"{self.call.name} raised {type(error).__name__}: {error}")


class Toolbox:
    """The tools of one run."""

    def __init__(
        self,
        tools: Sequence[Tool],
        hooks: Sequence[Hooks],
        approve: Callable[[ToolCall], Any],
        caller: Caller,
    ) -> None:
        self._tools: dict[str, Tool] = {}
        for item in tools:
            if item.name in self._tools:
                raise ValueError(f"Two tools are named {item.name!r}. Rename one of them.")
            self._tools[item.name] = item
        self._before = [hook.before_tool for hook in hooks if hook.before_tool]
        self._after = [hook.after_tool for hook in hooks if hook.after_tool]
        self._approve = approve
        self._caller = caller
        self._jobs: list[Job] = []

    def run(self, calls: Sequence[ToolCall]) -> Work[tuple[ToolResult, ...]]:
        self._jobs = [Job(call, self._caller) for call in calls]
        for job in self._jobs:
            yield job.call
            yield from self._prepare(job)
        yield Jobs([job for job in self._jobs if not job.result])
        for job in self._jobs:
            yield from self._review(job)
        return self.results()

    @property
    def has_started(self) -> bool:
        """Whether any tool of the latest step was called."""
        return any(job.started for job in self._jobs)

    def results(self) -> tuple[ToolResult, ...]:
        """A result for each call of the latest step, even if that was interrupted."""
        results = []
        for job in self._jobs:
            # A hook may be there to remove secrets, so what it has not seen is not kept.
            if job.result and (job.reviewed or not self._after):
                results.append(job.result)
            else:
                fate = "may have run, but gave no result" if job.started else "did not run"
                content = f"Error: The run was interrupted. This call {fate}."
                results.append(ToolResult(job.call.id, job.call.name, content, is_error=True))
        return tuple(results)

    def _prepare(self, job: Job) -> Work[None]:
        """Leave the job ready to run, or with the result that says why it will not."""
        call = job.call
        for hook in self._before:
            if isinstance(content := (yield from drivers.call(hook, call)), str):
                return job.end(content)
        if not (chosen := self._tools.get(call.name)):
            names = ", ".join(self._tools) or "none"
            return job.fail(f"There is no tool named {call.name!r}. The tools are: {names}.")
        try:
            job.function = chosen.bind(call.arguments)
        except Exception as error:  # A validator of the user's may raise anything.
            return job.fail(
                f"Wrong arguments for {call.name}. {error}. Fix them and call it again."
            )
        if chosen.needs_approval and (yield from drivers.call(self._approve, call)) is not True:
            job.fail("The user did not approve this call, so it did not run. Do not repeat it.")

    def _review(self, job: Job) -> Work[None]:
        for hook in self._after:
            content = yield from drivers.call(hook, job.call, job.result)
            if job.result and isinstance(content, str):
                job.result = replace(job.result, content=content)
        job.reviewed = True


def _as_text(value: Any) -> str:
    if isinstance(value, str | Template):
        return _written_out(value)
    from pydantic_core import to_json

    return to_json(value, fallback=_written_out).decode()


def _written_out(value: object) -> str:
    """`str(value)`, except that a t-string reads as the same f-string would."""
    if not isinstance(value, Template):
        return str(value)
    text = ""
    for part in value:
        if isinstance(part, str):
            text += part
        else:
            inner = _written_out(part.value) if isinstance(part.value, Template) else part.value
            text += format(convert(inner, part.conversion), part.format_spec)
    return text
