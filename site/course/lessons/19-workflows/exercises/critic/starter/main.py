from py_agent import Agent
from pydantic import BaseModel


class Review(BaseModel):
    approved: bool
    problem: str


writer = Agent(role="a writer of short replies to customers")
critic = Agent(
    instructions="Approve a reply only if it apologises.",
    output_type=Review,
)

request = "Tell a customer that their order is two days late."
print(writer.run(request).output)
