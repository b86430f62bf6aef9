from py_agent import Agent, tool
from py_agent.tools import calculator


@tool
def get_price(item: str) -> float:
    """Look up the price in euros of a coffee or a bagel."""
    return {"coffee": 3.5, "bagel": 2.25}[item]


agent = Agent(tools=[get_price, calculator])
print(agent.run("What do 3 coffees and 2 bagels cost?"))
