import json

from py_agent import Agent, ToolCall, tool

ITEMS = {"A-17": "bell", "B-52": "bicycle"}
PRICES = {"bell": 9, "bicycle": 450}


@tool(needs_approval=True)
def refund_in_full(order: str) -> str:
    """Refund the whole price of an order."""
    euros = PRICES[ITEMS[order]]
    print(f"({euros} euros leave the shop's account)")
    return f"Refunded {euros} euros."


def approve(call: ToolCall) -> bool:
    order = json.loads(call.arguments)["order"]
    if order not in ITEMS:
        return False
    # The facts come from the shop's records, not from the model.
    item = ITEMS[order]
    if PRICES[item] <= 20:
        return True
    question = f"Refund {PRICES[item]} euros for a {item}? [y/N] "
    return input(question).strip().lower() in ("y", "yes")


agent = Agent(tools=[refund_in_full], approve=approve)
print(agent.run("Refund order A-17."))
print(agent.run("Refund order B-52."))
