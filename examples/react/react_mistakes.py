from py_agent import Agent
from py_agent.tools import calculator

agent = Agent(tools=[calculator], pattern="react")
result = agent.run("What is 1234 * 5678?")

for number, step in enumerate(result.steps, start=1):
    print(f"--- Step {number}")
    print(step.text)
