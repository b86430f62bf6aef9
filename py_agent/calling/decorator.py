"""`@tool`, and the other ways to give an agent a tool."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, overload

from py_agent.calling import docstrings
from py_agent.calling.schemas import layers_of
from py_agent.calling.tool import Tool, tools_inside

if TYPE_CHECKING:
    from pydantic import BaseModel


@overload
def tool(
    function: Callable[..., Any],
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool | None = None,
) -> Tool: ...


@overload
def tool(
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool | None = None,
) -> Callable[[Callable[..., Any]], Tool]: ...


def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    args_model: type[BaseModel] | None = None,
    needs_approval: bool | None = None,
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Make a function into a tool. Write `@tool`, or `@tool(...)` with options.

    Args:
        name: The tool's name. By default, the function's.
        description: What the tool does. By default, the docstring without its `Args:`.
        args_model: A Pydantic model of the arguments. The function takes either the model's
            fields or one instance of it. By default, the type hints give the arguments.
        needs_approval: Whether each call waits for a yes from the agent's `approve`.
            By default it does not, unless the function is or wraps a tool that needs approval.
    """

    def decorate(function: Callable[..., Any]) -> Tool:
        if not callable(function):
            raise TypeError(f"@tool takes a function. To name a tool: @tool(name={function!r}).")
        made = function if isinstance(function, Tool) else _from_function(function, args_model)
        return replace(
            made,
            name=name or made.name,
            description=description or made.description,
            args_model=args_model or made.args_model,
            needs_approval=made.needs_approval if needs_approval is None else bool(needs_approval),
        )

    return decorate if function is None else decorate(function)


def _from_function(function: Callable[..., Any], args_model: type[BaseModel] | None) -> Tool:
    for wrapped in tools_inside(function):
        return replace(wrapped, function=function)
    inner = function if hasattr(function, "__name__") else layers_of(function)[-1]
    name = str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")
    return Tool(name, docstrings.read(function, args_model).description, function, args_model)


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
