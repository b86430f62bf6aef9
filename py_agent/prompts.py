"""What an agent tells its model, and other agents, about itself."""

from typing import TYPE_CHECKING

from py_agent import output, react
from py_agent.toolbox import to_tool

if TYPE_CHECKING:
    from py_agent.agent import Agent


def system_prompt(agent: Agent) -> str:
    facts = {"Your name": agent.name, "Your role": agent.role, "Your goal": agent.goal}
    parts = ["\n".join(f"{label}: {text}" for label, text in facts.items() if text)]
    if isinstance(agent.instructions, str):
        parts.append(agent.instructions)
    elif agent.instructions:
        parts.append("\n- ".join(["Instructions:", *agent.instructions]))
    if agent.pattern == "react":
        parts.append(react.prompt(agent.react_prompt, [to_tool(item) for item in agent.tools]))
    if agent.output_type not in (None, str):
        parts.append(output.prompt(agent.output_type))
    return "\n\n".join(part for part in parts if part)


def summary(agent: Agent) -> str:
    """The description of an agent that is another agent's tool."""
    facts = {"Its role": agent.role, "Its goal": agent.goal}
    lines = [f"{label}: {text}" for label, text in facts.items() if text]
    return "\n".join([f"Give a task to {agent.name or 'an agent'} and get its answer.", *lines])
