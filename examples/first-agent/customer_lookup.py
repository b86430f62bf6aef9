from py_agent import Agent, tool

CUSTOMERS = {"ada@example.com": "C-17", "alan@example.com": "C-42"}
ORDERS = {
    "C-17": {"item": "bicycle bell", "status": "out for delivery"},
    "C-42": {"item": "rear light", "status": "being packed"},
}


@tool
def find_customer(email: str) -> dict:
    """Find a customer's id from their email address."""
    if email not in CUSTOMERS:
        return {"error": f"No customer has the address {email}."}
    return {"customer_id": CUSTOMERS[email]}


@tool
def get_order(customer_id: str) -> dict:
    """Get a customer's latest order and its status."""
    return ORDERS[customer_id]


agent = Agent(tools=[find_customer, get_order])
result = agent.run("I am ada@example.com. Where is my order?")
print(result.output)
