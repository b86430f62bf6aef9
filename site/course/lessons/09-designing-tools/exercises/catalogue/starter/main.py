from py_agent import Agent, tool
from shop import PRODUCTS


@tool
def search_products(query: str):
    """Get products."""
    return PRODUCTS


agent = Agent(tools=[search_products], verbose=True)
agent.run("Do you sell a lock?")
