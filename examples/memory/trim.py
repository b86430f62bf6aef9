from py_agent import Agent, Trim
from py_agent.tools import weather

agent = Agent(tools=[weather], memory=Trim(keep=2))
agent.run("My name is Ada.")

for city in ["Oslo", "Lima", "Rome", "Seoul", "Cairo"]:
    result = agent.run(f"What is the weather in {city}?")
    print(f"{city}: {result.usage.input_tokens} tokens sent")

print(agent.run("What is my name?"))
