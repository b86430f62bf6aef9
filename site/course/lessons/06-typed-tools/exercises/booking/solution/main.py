from typing import Literal

import bookings
from py_agent import Agent, tool
from pydantic import BaseModel, Field


class BookingArgs(BaseModel):
    kind: Literal["city", "mountain", "cargo"]
    days: int = Field(default=1, ge=1, le=14)


@tool(args_model=BookingArgs)
def book_bike(kind: str, days: int) -> str:
    """Book a rental bicycle."""
    return bookings.add(kind, days)


agent = Agent(
    role="clerk at a bicycle rental shop",
    tools=[book_bike],
    verbose=True,
)
agent.run("Book me a city bike for 400 days.")
