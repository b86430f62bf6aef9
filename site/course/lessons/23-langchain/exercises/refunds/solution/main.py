import shop
from langchain.agents import create_agent
from langchain.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt
from model import model


@tool
def refund(order: str) -> str:
    """Refund an order in full."""
    answer = interrupt(f"Refund {order}? (y/n) ")
    if answer != "y":
        return "Refund declined."
    shop.PAID.append(order)
    return f"Refunded {order}."


agent = create_agent(
    model,
    tools=[refund],
    checkpointer=InMemorySaver(),
)

for customer, text in shop.QUEUE:
    config = {
        "recursion_limit": 10,
        "configurable": {"thread_id": customer},
    }
    state = agent.invoke({"messages": [("user", text)]}, config)
    while pauses := state.get("__interrupt__"):
        answers = {pause.id: input(pause.value) for pause in pauses}
        state = agent.invoke(Command(resume=answers), config)
    print(f"To {customer}: {state['messages'][-1].text}")
print("Paid:", shop.PAID)
