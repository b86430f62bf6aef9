import json

from anthropic.types import (
    MessageParam,
    ToolResultBlockParam,
    ToolUseBlock,
)

from client import ask
from tools import FUNCTIONS


def run_tool(call: ToolUseBlock) -> ToolResultBlockParam:
    try:
        content, failed = FUNCTIONS[call.name](**call.input), False
    except Exception as error:  # Told what failed, a model can retry.
        content, failed = json.dumps({"error": repr(error)}), True
    print(f"  {call.name} {call.input} -> {content}")
    return {
        "type": "tool_result",
        "tool_use_id": call.id,
        "content": content,
        "is_error": failed,
    }


def run_agent(question: str, max_iterations: int = 10) -> str:
    messages: list[MessageParam] = [
        {"role": "user", "content": question}
    ]
    for step in range(1, max_iterations + 1):
        reply = ask(messages)
        reason, blocks = reply.stop_reason, reply.content
        print(f"Step {step}: sent {len(messages)}, got {reason}")
        if reason not in ("tool_use", "end_turn"):
            raise RuntimeError(f"The reply ended early: {reason}")

        calls = [b for b in blocks if b.type == "tool_use"]
        if not calls:
            return "".join(b.text for b in blocks if b.type == "text")

        results = [run_tool(call) for call in calls]
        messages.append({"role": "assistant", "content": blocks})
        messages.append({"role": "user", "content": results})
    raise RuntimeError(f"No answer after {max_iterations} steps.")
