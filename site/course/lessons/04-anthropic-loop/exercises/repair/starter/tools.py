import json
import math
import operator

OPERATIONS = {
    "add": ("Add a and b.", operator.add),
    "multiply": ("Multiply a by b.", operator.mul),
    "power": ("Raise a to the power of b.", math.pow),
}

SCHEMA = {
    "type": "object",
    "properties": {"a": {"type": "number"}, "b": {"type": "number"}},
    "required": ["a", "b"],
}

TOOLS = [
    {
        "name": name,
        "description": description,
        "input_schema": SCHEMA,
    }
    for name, (description, _) in OPERATIONS.items()
]


def run_tool(call) -> dict:
    """Turn one tool_use block into its tool_result block."""
    block = {"type": "tool_result", "tool_use_id": call.id}
    try:
        _, function = OPERATIONS[call.name]
        result = function(call.input["a"], call.input["b"])
    except Exception as error:
        return block | {"content": repr(error), "is_error": True}
    return block | {"content": json.dumps({"result": result})}
