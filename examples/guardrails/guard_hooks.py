import re

from py_agent import Agent, Hooks, ToolCall, ToolResult, tool

CARD = re.compile(r"\b(?:\d{4}[ -]?){3}(\d{4})\b")


@tool
def get_notes(order: str) -> str:
    """Get the staff's notes on an order, and how it was paid."""
    return "Paid by phone with card 4242 4242 4242 4242."


def log(call: ToolCall) -> None:
    print(f"[log] {call.name} {call.arguments}")


def mask(call: ToolCall, result: ToolResult) -> str:
    return CARD.sub(r"ending in \1", result.content)


question = "How was order A-17 paid for?"
print("Without:", Agent(tools=[get_notes]).run(question))

hooks = Hooks(before_tool=log, after_tool=mask)
print("With:", Agent(tools=[get_notes], hooks=hooks).run(question))
