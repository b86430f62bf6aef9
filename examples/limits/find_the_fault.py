from py_agent import Agent, tool

STOCK = {"bell": 14, "pump": 3}


@tool
def check_stock(item: str) -> int:
    """Count how many of an item the shop has in stock."""
    return STOCK.get(item, 0)


agent = Agent(tools=[check_stock])
print(agent.run("How many bells are in stock?"))
