import shop
from py_agent import Agent

tools = [shop.find_customer, shop.get_order, shop.track_parcel]
agent = Agent(tools=tools)
result = agent.run("I am ada@example.com. When will my parcel arrive?")
print(result.output)
