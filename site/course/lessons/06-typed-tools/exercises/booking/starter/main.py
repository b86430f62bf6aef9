import bookings
from py_agent import Agent, tool


@tool
def book_bike(kind: str, days: int) -> str:
    """Book a rental bicycle."""
    return bookings.add(kind, days)


agent = Agent(tools=[book_bike], verbose=True)
agent.run("Book me a city bike for 400 days.")
