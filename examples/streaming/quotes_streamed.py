import time

from py_agent import Agent, Result, ToolCall, ToolResult, tool

PRICES = {"Arrow": 14, "Bolt": 11, "Comet": 17}


@tool
def get_quote(courier: str) -> str:
    """Ask one courier for its price to deliver a bicycle."""
    time.sleep(0.5)  # Stands for a request to the courier's server.
    return f"{courier}: {PRICES[courier]} euros"


agent = Agent(tools=[get_quote])
started = time.monotonic()
for event in agent.stream("Get quotes from Arrow, Bolt and Comet."):
    clock = f"{time.monotonic() - started:.1f} s"
    match event:
        case str():
            print(event, end="", flush=True)
        case ToolCall():
            print(f"[{clock}] asking {event.arguments}")
        case ToolResult():
            print(f"[{clock}] got {event.content}")
        case Result():
            print(f"\n[{clock}] done in {len(event.steps)} steps")
