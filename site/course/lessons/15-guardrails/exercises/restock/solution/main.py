import shop
from py_agent import Agent, tool


@tool
def order_stock(item: str, quantity: int) -> str:
    """Buy stock of an item: bell, pump or helmet."""
    if quantity < 1:
        raise ValueError("The quantity must be at least 1.")
    cost = shop.PRICES[item] * quantity
    left = shop.BUDGET - shop.spent()
    if cost > left:
        raise ValueError(f"Over budget. {left} euros are left.")
    if cost > 100 and not shop.ask_manager(item, quantity):
        raise ValueError("The manager said no. Do not try again.")
    shop.buy(item, quantity)
    return f"Ordered, for {cost} euros."


agent = Agent(tools=[order_stock])
print(agent.run("Order 10 bells, 12 pumps and 40 helmets."))
print(f"Spent {shop.spent()} of {shop.BUDGET} euros.")
