"""A small library for LLM agents, which runs the same in the browser and on a laptop."""

from py_agent.agent import Agent
from py_agent.calling.decorator import tool
from py_agent.calling.tool import Tool
from py_agent.errors import AgentError, BadReply, LimitReached, ProviderError, SetupError
from py_agent.hooks import Hooks
from py_agent.memory.shortening import Summarize, Trim
from py_agent.models.connection import anthropic_settings, openai_settings
from py_agent.results import Result, Step
from py_agent.tracking import track_usage
from py_agent.usage import Usage
from py_agent.wire import Message, Reply, ToolCall, ToolResult

__all__ = [
    "Agent",
    "AgentError",
    "BadReply",
    "Hooks",
    "LimitReached",
    "Message",
    "ProviderError",
    "Reply",
    "Result",
    "SetupError",
    "Step",
    "Summarize",
    "Tool",
    "ToolCall",
    "ToolResult",
    "Trim",
    "Usage",
    "anthropic_settings",
    "openai_settings",
    "tool",
    "track_usage",
]
