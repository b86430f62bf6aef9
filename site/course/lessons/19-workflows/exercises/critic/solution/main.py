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
for _ in range(3):
    draft = writer.run(request).output
    critic.reset_memory()
    review = critic.run(draft).output
    if review.approved:
        print(draft)
        break
    request = f"Write it again, and fix this: {review.problem}"
else:
    print("Needs a person.")
