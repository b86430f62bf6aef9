"""The prompt that teaches a model the ReAct form."""

import json
import re
from collections.abc import Sequence

from py_agent.calling.tool import Tool

PROMPT = """\
You can use these tools:

{tools}

To use a tool, reply in this form and then stop:

Thought: what you need to do next, and why
Action: one of {tool_names}
Action Input: the tool's arguments, as a JSON object

The tool's result will be sent to you after "Observation:". Never write an observation yourself.
When you can answer, reply in this form:

Thought: why you can answer now
Final Answer: your answer to the user"""
"""The default `react_prompt`."""


def fill_in(template: str, tools: Sequence[Tool]) -> str:
    """Fill in the template. Other braces, as in an example of JSON, are left alone."""
    if tools and "{tools}" not in template:
        template = "You can use these tools:\n\n{tools}\n\n" + template
    values = {
        "{tools}": "\n\n".join(map(_describe, tools)) or "(none)",
        "{tool_names}": ", ".join(tool.name for tool in tools) or "(none)",
    }
    return re.sub(r"\{tools\}|\{tool_names\}", lambda found: values[found[0]], template)


def _describe(tool: Tool) -> str:
    schema = json.dumps(tool.schema, ensure_ascii=False)
    return f"{tool.name}: {tool.description}\nArguments: {schema}"
