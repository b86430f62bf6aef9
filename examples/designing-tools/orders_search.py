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
STATUS = {1: "being packed", 2: "with the courier", 3: "delivered"}


@tool
def find_orders(email: str, skip: int = 0) -> str:
    """Find one customer's orders, newest first, three at a time.

    Args:
        email: The customer's address, such as sam@example.com.
        skip: How many orders to pass over, to reach older ones.
    """
    found = [o for o in ORDERS if o["email"] == email.lower()]
    if not found:
        return f"No orders for {email}. Ask for another address."
    page = found[skip : skip + 3]
    lines = [f"{o['id']}: {o['item']}, {STATUS[o['st']]}" for o in page]
    if (more := len(found) - skip - 3) > 0:
        lines.append(f"{more} more. For those, use skip={skip + 3}.")
    return "\n".join(lines) or f"There are only {len(found)} orders."


agent = Agent(tools=[find_orders])
result = agent.run("I am ada@example.com. Where is my latest order?")
print(result.output)
print(result.usage.input_tokens, "input tokens")
