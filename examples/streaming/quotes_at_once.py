import asyncio
import time

from py_agent import Agent, tool

PRICES = {"Arrow": 14, "Bolt": 11, "Comet": 17}


@tool
async def get_quote(courier: str) -> str:
    """Ask one courier for its price to deliver a bicycle."""
    print("start", courier)
    await asyncio.sleep(0.5)
    print("end", courier)
    return f"{courier}: {PRICES[courier]} euros"


async def main() -> None:
    agent = Agent(tools=[get_quote])
    started = time.monotonic()
    print(await agent.arun("Get quotes from Arrow, Bolt and Comet."))
    print(f"Done in {time.monotonic() - started:.1f} s")


asyncio.run(main())
