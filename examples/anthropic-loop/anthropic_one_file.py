import json
import operator

from anthropic import Anthropic
from anthropic.types import ToolUseBlock
from py_agent import anthropic_settings

SYSTEM = "Use a tool for every calculation, one operation at a time."
OPERATIONS = {
    "add": ("Add a and b.", operator.add),
    "subtract": ("Subtract b from a.", operator.sub),
    "multiply": ("Multiply a by b.", operator.mul),
    "divide": ("Divide a by b.", operator.truediv),
}
SCHEMA = {
    "type": "object",
    "properties": {"a": {"type": "number"}, "b": {"type": "number"}},
    "required": ["a", "b"],
}
TOOLS: list = [
    {"name": name, "description": description, "input_schema": SCHEMA}
    for name, (description, _) in OPERATIONS.items()
]

settings = anthropic_settings()
client = Anthropic(**settings.client)


def run_tool(call: ToolUseBlock) -> dict:
    try:
        _, function = OPERATIONS[call.name]
        result = {"result": function(call.input["a"], call.input["b"])}
    except Exception as error:  # Told what failed, a model can retry.
        result = {"error": repr(error)}
    print(f"{call.name} {call.input} -> {result}")
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": json.dumps(result),
        "is_error": "error" in result,
    }


def run_agent(question: str, max_iterations: int = 10) -> str:
    messages: list = [{"role": "user", "content": question}]
    for _ in range(max_iterations):
        reply = client.messages.create(
            model=settings.model,
            max_tokens=4096,
            system=SYSTEM,
            tools=TOOLS,
            messages=messages,
            **settings.extra,
        )
        reason, blocks = reply.stop_reason, reply.content
        if reason not in ("tool_use", "end_turn"):
            raise RuntimeError(f"The reply ended early: {reason}")

        calls = [b for b in blocks if b.type == "tool_use"]
        if not calls:
            return "".join(b.text for b in blocks if b.type == "text")

        results = [run_tool(call) for call in calls]
        messages.append({"role": "assistant", "content": blocks})
        messages.append({"role": "user", "content": results})
    raise RuntimeError(f"No answer after {max_iterations} steps.")


print(run_agent("What is 25 times 4, plus 10?"))
