from langchain.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, interrupt

from model import model
from toolbox import search


@tool
def publish(text: str) -> str:
    """Publish a sentence on the team's page."""
    answer = interrupt(f"Publish {text!r}? (y/n) ")
    if answer.strip().lower() != "y":
        return "The user said no. Nothing was published."
    print("(publishing)")
    return "Published."


def call_model(state: MessagesState) -> dict:
    with_tools = model.bind_tools([search, publish])
    return {"messages": [with_tools.invoke(state["messages"])]}


graph = StateGraph(MessagesState)
graph.add_node("model", call_model)
graph.add_node("tools", ToolNode([search, publish]))
graph.add_edge(START, "model")
graph.add_conditional_edges("model", tools_condition)
graph.add_edge("tools", "model")
agent = graph.compile(checkpointer=InMemorySaver())


def ask(thread: str, question: str) -> None:
    config = {
        "configurable": {"thread_id": thread},
        "recursion_limit": 10,
    }
    state = agent.invoke({"messages": [("user", question)]}, config)
    while pauses := state.get("__interrupt__"):
        answers = {pause.id: input(pause.value) for pause in pauses}
        state = agent.invoke(Command(resume=answers), config)
    print(state["messages"][-1].text)


ask("ada", "What is the population of Tokyo?")
ask("ada", "Publish that.")
