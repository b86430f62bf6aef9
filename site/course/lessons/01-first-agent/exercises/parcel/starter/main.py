import shop
from py_agent import Agent

agent = Agent(tools=[shop.find_customer])
result = agent.run("I am ada@example.com. When will my parcel arrive?")
