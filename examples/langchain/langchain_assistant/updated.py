from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.callbacks import get_usage_metadata_callback
from langgraph.checkpoint.memory import InMemorySaver

from model import model
from toolbox import search

# In place of create_react_agent and AgentExecutor:
agent = create_agent(
    model,
    # In place of DuckDuckGoSearchRun:
    tools=[search],
    # In place of max_iterations:
    middleware=[
        ModelCallLimitMiddleware(run_limit=5, exit_behavior="error")
    ],
    # In place of ConversationBufferMemory:
    checkpointer=InMemorySaver(),
)
config = {"configurable": {"thread_id": "ada"}}
questions = ["What is the population of Oslo?", "Which city was that?"]

# In place of get_openai_callback:
with get_usage_metadata_callback() as counter:
    for question in questions:
        state = agent.invoke({"messages": [("user", question)]}, config)
        print(state["messages"][-1].text)

for name, usage in counter.usage_metadata.items():
    print(f"{name}: {usage['total_tokens']} tokens")
