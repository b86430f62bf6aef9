import time

from py_agent import Agent, tool

PRICES = {"Arrow": 14, "Bolt": 11, "Comet": 17}


@tool
def get_quote(courier: str) -> str:
    """Ask one courier for its price to deliver a bicycle."""
    time.sleep(0.5)  # Stands for a request to the courier's server.
    return f"{courier}: {PRICES[courier]} euros"


agent = Agent(tools=[get_quote])
started = time.monotonic()
print(agent.run("Get quotes from Arrow, Bolt and Comet."))
print(f"Nothing to see for {time.monotonic() - started:.1f} s")
