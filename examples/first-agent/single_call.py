from py_agent import Agent

# With no tools, this is one call to a model and nothing more.
agent = Agent()
result = agent.run("I am ada@example.com. Where is my order?")
print(result.output)
