from anthropic.types import ToolParam


def define(name: str, description: str) -> ToolParam:
    """Describe a tool that takes two numbers, a and b."""
    return {
        "name": name,
        "description": description,
        "input_schema": {
            "type": "object",
            "properties": {
                "a": {"type": "number"},
                "b": {"type": "number"},
            },
            "required": ["a", "b"],
        },
    }


TOOLS = [
    define("add", "Add a and b."),
    define("subtract", "Subtract b from a."),
    define("multiply", "Multiply a by b."),
    define("divide", "Divide a by b."),
]
