from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware

from model import model
from toolbox import calculator, search

agent = create_agent(
    model,
    tools=[search, calculator],
    system_prompt="You are a research assistant.",
    middleware=[
        ModelCallLimitMiddleware(run_limit=5, exit_behavior="error")
    ],
)


def ask(question: str) -> None:
    state = agent.invoke({"messages": [("user", question)]})
    print([message.type for message in state["messages"]])
    print(state["messages"][-1].text, end="\n\n")


ask("Find the population of Tokyo and double it.")
ask("Which city was that?")
