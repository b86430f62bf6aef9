from typing import Literal

from openai import OpenAI
from py_agent import openai_settings
from pydantic import BaseModel


class Ticket(BaseModel):
    topic: Literal["delivery", "billing", "repair", "other"]
    order: str


settings = openai_settings()
client = OpenAI(**settings.client)

email = "My parcel is a week late. Where is it?"
response = client.chat.completions.parse(
    model=settings.model,
    messages=[{"role": "user", "content": f"Make a ticket: {email}"}],
    response_format=Ticket,
    **settings.extra,
)
message = response.choices[0].message
if (ticket := message.parsed) is None:
    print("No ticket:", message.refusal)
elif ticket.order is not None and ticket.order not in email:
    print(f"Rejected: the email never mentions {ticket.order!r}.")
else:
    print("Accepted:", repr(ticket))
