import courier
from py_agent import Agent, tool


@tool
def track_parcel(parcel: str) -> str:
    """Find where a parcel is, by an id such as P-7."""
    return courier.track(parcel)


agent = Agent(tools=[track_parcel])
print(agent.run("Where is parcel P-7?"))
