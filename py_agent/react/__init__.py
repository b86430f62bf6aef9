"""ReAct: tool calls as plain text, for any model that can follow a format."""

from py_agent.react.prompt import PROMPT

__all__ = ["PROMPT"]
