from typing import Literal

from py_agent import Agent, BadReply
from pydantic import BaseModel, Field


class Ticket(BaseModel):
    topic: Literal["delivery", "billing", "repair", "other"]
    order: str | None = Field(description="Its id, or null if none")
    urgent: bool


agent = Agent(
    instructions="Turn the customer's email into a ticket.",
    output_type=Ticket,
    verbose=True,
)
email = "No hurry, but the bell in order C-80 is broken."
try:
    ticket = agent.run(email).output
except BadReply as error:
    print(f"Left for a person to read ({error.kind}).")
else:
    print(repr(ticket))
    print("-> urgent" if ticket.urgent else "-> can wait")
