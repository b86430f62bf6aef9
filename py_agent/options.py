"""Catches a wrong option of `Agent` where it is written, and not in the middle of a run."""

from collections.abc import Iterable, Mapping
from typing import Any

from py_agent.calling.decorator import to_tool
from py_agent.hooks import Hooks
from py_agent.memory.shortening import Summarize, Trim


def checked(name: str, value: Any) -> Any:
    """The value to keep for this option. Raises `TypeError` or `ValueError` for a wrong one."""
    match name:
        case "pattern" if value not in ("toolcalling", "react"):
            raise ValueError(f'pattern must be "toolcalling" or "react", not {value!r}.')
        case "max_total_tokens" | "max_tokens" | "max_cost" | "temperature" | "timeout" if (
            value is None
        ):
            pass
        case "max_iterations" | "max_total_tokens" | "max_tokens":
            if not (type(value) is int and value > 0):
                raise ValueError(f"{name} must be a whole number above 0, not {value!r}.")
        case "max_cost" | "temperature" | "timeout":
            if not (isinstance(value, int | float) and value >= 0):
                raise ValueError(f"{name} must be a number, 0 or more, not {value!r}.")
        case "model" if not isinstance(value, str | None):
            raise TypeError('model must be a string, such as "openai" or "PROVIDER:MODEL".')
        case "tools":
            if not isinstance(value, Iterable) or isinstance(value, str | Mapping):
                raise TypeError("tools must be a list, as in tools=[get_weather].")
            return [to_tool(item) for item in value]
        case "memory" if not isinstance(value, Trim | Summarize | None):
            raise TypeError("An agent remembers by default. memory must be Trim() or Summarize().")
        case "hooks":
            hooks = value if isinstance(value, list | tuple) else [value]
            if not all(isinstance(item, Hooks) for item in hooks):
                raise TypeError(
                    "hooks must be a Hooks or a list of them, as in Hooks(before_tool=print)."
                )
        case "approve" if not callable(value):
            raise TypeError("approve must be a function that takes a tool call and returns a bool.")
    return value
