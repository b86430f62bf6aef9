"""Catches a wrong argument to `Agent` where it is written, and not in the middle of a run."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from py_agent.hooks import Hooks
from py_agent.memory import Summarize, Trim

if TYPE_CHECKING:
    from py_agent.agent import Agent


def check_agent(agent: Agent) -> None:
    if agent.pattern not in ("toolcalling", "react"):
        raise ValueError(f'pattern must be "toolcalling" or "react", not {agent.pattern!r}.')
    for name in ("max_iterations", "max_total_tokens", "max_tokens"):
        value = getattr(agent, name)
        may_be_none = name != "max_iterations"
        if not ((type(value) is int and value > 0) or (value is None and may_be_none)):
            raise ValueError(f"{name} must be a whole number above 0, not {value!r}.")
    for name in ("max_cost", "temperature", "timeout"):
        value = getattr(agent, name)
        if value is not None and not (isinstance(value, int | float) and value >= 0):
            raise ValueError(f"{name} must be a number, 0 or more, not {value!r}.")
    if not isinstance(agent.model, str | None):
        raise TypeError('model must be a string, such as "openai" or "PROVIDER:MODEL".')
    if (agent.base_url or agent.api_key) and not agent.model:
        # Left to the environment, a key could go to a provider or a server that it is not for.
        raise ValueError(
            'With base_url or api_key, name the provider too, as in model="openai". '
            'For any OpenAI-compatible server, use model="local".'
        )
    if not isinstance(agent.tools, Iterable) or isinstance(agent.tools, str | Mapping):
        raise TypeError("tools must be a list, as in tools=[get_weather].")
    if not isinstance(agent.memory, Trim | Summarize | None):
        raise TypeError("An agent remembers by default. memory must be Trim() or Summarize().")
    hooks = agent.hooks if isinstance(agent.hooks, list | tuple) else [agent.hooks]
    if not all(isinstance(item, Hooks) for item in hooks):
        raise TypeError("hooks must be a Hooks or a list of them, as in Hooks(before_tool=print).")
    if not callable(agent.approve):
        raise TypeError("approve must be a function that takes a tool call and returns a bool.")
