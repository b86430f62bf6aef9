from py_agent import Agent
from py_agent.tools import calculator, search

agent = Agent(tools=[search, calculator], pattern="react")
result = agent.run("Find the population of Tokyo and double it.")

for step in result.steps:
    print("Thought:", step.thought)
    for call in step.tool_calls:
        print("Action:", call.name)
        print("Action Input:", call.arguments)
    for observation in step.tool_results:
        print("Observation:", observation.content, end="\n\n")
print("Final Answer:", result.output)
