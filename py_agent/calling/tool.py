"""`Tool`: a Python function, with what a model must know to call it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import WRAPPER_ASSIGNMENTS, cached_property, partial
from typing import TYPE_CHECKING, Any

from py_agent.calling import docstrings, schemas
from py_agent.calling.approval import has_approved_arguments, require_approval
from py_agent.calling.caller import current_caller
from py_agent.threads import follow_into_threads
from py_agent.wire import ToolSpec
from py_agent.wire.lenient import arguments_of

if TYPE_CHECKING:
    from pydantic import BaseModel


@dataclass(frozen=True)
class Tool:
    """A function that a model can ask for. Calling the tool calls the function.

    Attributes:
        name: What the model calls it.
        description: What it does and when to use it. This is all that the model knows about it.
        function: Does the work. It may be `async`.
        args_model: A Pydantic model of the arguments, in place of the function's type hints.
        needs_approval: Whether each call waits for a yes from the agent's `approve`. It does if
            `function` wraps a tool that needs approval.
    """

    name: str
    description: str
    function: Callable[..., Any]
    args_model: type[BaseModel] | None = None
    needs_approval: bool = False

    def __post_init__(self) -> None:
        if not (
            isinstance(self.name, str)
            and self.name.strip()
            and isinstance(self.description, str)
            and callable(self.function)
        ):
            raise TypeError("A tool takes a name, a description and a function, in that order.")
        # The class is frozen, so these go straight into the instance's dict.
        own = vars(self)
        own["needs_approval"] |= any(tool.needs_approval for tool in tools_inside(self.function))
        if self.needs_approval:
            follow_into_threads(current_caller)
        own["_parameter_docs"] = docstrings.read(self.function, self.args_model).parameters
        # With these, a decorator can wrap a tool as it would wrap the function.
        own["__wrapped__"] = self.function
        for name in WRAPPER_ASSIGNMENTS:
            if hasattr(self.function, name):
                own[name] = getattr(self.function, name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        caller = current_caller.get()
        if self.needs_approval and caller:
            # A model is behind this call, by way of another tool.
            call = schemas.signature_of(self.function).bind(*args, **kwargs)
            if not (self in caller.approved and has_approved_arguments(call, caller)):
                require_approval(self.name, call.arguments, caller)
        return self.function(*args, **kwargs)

    def __get__(self, instance: object, owner: type) -> Tool:
        """Make `@tool` work on a method, by binding `self` as Python would."""
        if instance is None or not inspect.isfunction(self.function):
            return self
        if "self" not in schemas.signature_of(self.function).parameters:
            return self
        return replace(self, function=self.function.__get__(instance, owner))

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of the arguments, as the model sees it."""
        return self._parameters.schema

    def bind(self, text: str) -> partial[Any]:
        """Validate arguments written as JSON, and return the call, ready to make.

        Raises:
            ValueError: The text is not JSON, or does not fit the schema.
        """
        valid = schemas.validate(self._parameters.adapter, arguments_of(text))
        return self._parameters.call_with(valid)

    @cached_property
    def _spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.schema)

    @cached_property
    def _parameters(self) -> schemas.Parameters:
        # Built on first use, so that defining a tool does not import Pydantic.
        docs = vars(self)["_parameter_docs"]
        return schemas.parameters_of(self.name, self.function, self.args_model, docs)


def tools_inside(function: Any) -> list[Tool]:
    """The tools that a function is, or wraps by `functools.partial` or `functools.wraps`."""
    return [layer for layer in schemas.layers_of(function) if isinstance(layer, Tool)]


@dataclass(frozen=True)
class Delegate:
    """The function of a tool that is an agent. Only the toolbox of an async run uses `arun`."""

    new_agent: Callable[[], Any]

    def __call__(self, task: str) -> Any:
        """Hand over a task.

        Args:
            task: What to do, with all that is needed to do it.
        """
        return self.new_agent().run(task).output

    async def arun(self, task: str) -> Any:
        return (await self.new_agent().arun(task)).output
