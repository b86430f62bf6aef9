from py_agent import Agent
from py_agent.tools import weather

agent = Agent(
    name="Wren",
    role="travel assistant",
    goal="Help people pack for a trip",
    instructions=[
        "Get the weather with a tool. Never guess it.",
        "Give one line for each city.",
    ],
    tools=[weather],
    verbose=True,
)
print(agent.system_prompt, end="\n\n")
agent.run("What is the weather in London, Cairo and Tokyo?")
