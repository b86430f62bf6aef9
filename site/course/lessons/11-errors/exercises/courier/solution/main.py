import random
import time

import courier
from py_agent import Agent, ProviderError, tool

ATTEMPTS = 3


@tool
def track_parcel(parcel: str) -> str:
    """Find where a parcel is, by an id such as P-7."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return courier.track(parcel)
        except courier.Busy:
            if attempt < ATTEMPTS:
                time.sleep(0.1 * 2**attempt * random.uniform(0.75, 1))
    raise RuntimeError("The courier is busy. Ask them to try later.")


agent = Agent(tools=[track_parcel])
try:
    print(agent.run("Where is parcel P-7?"))
except ProviderError:
    print("Sorry, the assistant is not available.")
