import asyncio
import time

from py_agent import Agent, tool

PATIENCE = None  # In seconds. None waits for ever.


async def ask_courier(parcel: str) -> str:
    await asyncio.sleep(2)  # A server that is having a bad day.
    return "at the depot"


@tool
async def track_parcel(parcel: str) -> str:
    """Find where a parcel is, by an id such as P-7."""
    started = time.monotonic()
    try:
        return await asyncio.wait_for(ask_courier(parcel), PATIENCE)
    except TimeoutError:
        raise TimeoutError(
            "The courier did not answer. Do not call again. "
            "Tell the customer to try later."
        ) from None
    finally:
        print(f"(waited {time.monotonic() - started:.1f} s)")


agent = Agent(tools=[track_parcel], timeout=60)
print(agent.run("Where is parcel P-7?"))
