"""`Tool` and `@tool`: a Python function, with what a model must know to call it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, overload

from py_agent import arguments
from py_agent.wire import ToolSpec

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
        needs_approval: Whether each call waits for a yes from the agent's `approve`.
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

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def __get__(self, instance: object, owner: type) -> Tool:
        """Make `@tool` work on a method, by binding `self` as Python would."""
        if instance is None or not arguments.takes_self(self.function):
            return self
        return replace(self, function=self.function.__get__(instance, owner))

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON schema of the arguments, as the model sees it."""
        return self._arguments.schema

    def bind(self, text: str) -> Callable[[], Any]:
        """Validate arguments written as JSON, and return the call, ready to make.

        Raises:
            ValueError: The text is not JSON, or does not fit the schema.
        """
        return self._arguments.bind(text)

    @cached_property
    def _spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.schema)

    @cached_property
    def _arguments(self) -> arguments.Arguments:
        # Built on first use, so that defining a tool does not import Pydantic.
        return arguments.of(self.name, self.function, self.args_model)


@overload
def tool(
    function: Callable[..., Any],
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool = False,
) -> Tool: ...


@overload
def tool(
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool = False,
) -> Callable[[Callable[..., Any]], Tool]: ...


def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool = False,
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Make a function into a tool. Write `@tool`, or `@tool(...)` with options.

    Args:
        name: The tool's name. By default, the function's.
        description: What the tool does. By default, the docstring without its `Args:`.
        args_model: A Pydantic model of the arguments. The function takes either the model's
            fields or one instance of it. By default, the type hints give the arguments.
        needs_approval: Whether each call waits for a yes from the agent's `approve`.
    """

    def decorate(function: Callable[..., Any]) -> Tool:
        if not callable(function):
            raise TypeError(f"@tool takes a function. To name a tool: @tool(name={function!r}).")
        inner = function.func if isinstance(function, partial) else function
        return Tool(
            name=name or str(getattr(inner, "__name__", type(inner).__name__)).strip("<>"),
            description=description
            or arguments.describe(inspect.getdoc(inner))
            or arguments.describe(args_model.__doc__ if args_model else None),
            function=function,
            args_model=args_model,
            needs_approval=needs_approval,
        )

    return decorate if function is None else decorate(function)
