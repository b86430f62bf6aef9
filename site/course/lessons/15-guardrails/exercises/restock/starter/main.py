import shop
from py_agent import Agent, tool


@tool
def order_stock(item: str, quantity: int) -> str:
    """Buy stock of an item: bell, pump or helmet."""
    cost = shop.PRICES[item] * quantity
    shop.buy(item, quantity)
    return f"Ordered, for {cost} euros."


agent = Agent(tools=[order_stock])
print(agent.run("Order 10 bells, 12 pumps and 40 helmets."))
print(f"Spent {shop.spent()} of {shop.BUDGET} euros.")
