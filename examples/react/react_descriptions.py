from py_agent import Agent, Tool
from py_agent.tools import calculator, search

tools = [
    Tool("Tool A", "Does things.", calculator.function),
    Tool("Tool B", "Does other things.", search.function),
]
agent = Agent(tools=tools, pattern="react")
print(agent.run("What is the population of Lisbon?"))
