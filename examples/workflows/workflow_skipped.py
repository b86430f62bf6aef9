from py_agent import Agent, tool

AGE_IN_DAYS = {"A-17": 12, "B-52": 95}


@tool
def order_age(order: str) -> int:
    """Get the number of days since an order was delivered."""
    return AGE_IN_DAYS[order]


@tool
def accept_return(order: str) -> str:
    """Accept the return of an order."""
    return f"The return of {order} is accepted."


agent = Agent(
    tools=[order_age, accept_return],
    instructions="Check the age first. Accept no return after 30 days.",
    verbose=True,
)
agent.run("I want to send back order B-52. It is urgent!")
