import shop
from langchain.agents import create_agent
from langchain.tools import tool
from model import model


@tool
def refund(order: str) -> str:
    """Refund an order in full."""
    shop.PAID.append(order)
    return f"Refunded {order}."


agent = create_agent(model, tools=[refund])

for customer, text in shop.QUEUE:
    config = {"recursion_limit": 10}
    state = agent.invoke({"messages": [("user", text)]}, config)
    print(f"To {customer}: {state['messages'][-1].text}")
print("Paid:", shop.PAID)
