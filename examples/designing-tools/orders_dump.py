from py_agent import Agent, tool

ORDERS = [  # Made up, newest first. One in 25 is Ada's.
    {
        "id": f"A-{n}",
        "email": f"u{n}@example.com" if n % 25 else "ada@example.com",
        "item": "bell",
        "st": 2,
        "bin": f"W3-{n % 9}",
    }
    for n in range(200, 0, -1)
]


@tool
def get_data() -> list[dict]:
    """Get the order data."""
    return ORDERS


agent = Agent(tools=[get_data])
result = agent.run("I am ada@example.com. Where is my latest order?")
print(result.output)
print(result.usage.input_tokens, "input tokens")
