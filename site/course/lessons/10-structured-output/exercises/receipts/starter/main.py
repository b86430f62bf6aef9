from inbox import RECEIPTS
from py_agent import Agent
from pydantic import BaseModel

PROMPT = "Read the receipt. Give amounts in cents, as printed."


class Claim(BaseModel):
    shop: str


for receipt in RECEIPTS:
    agent = Agent(instructions=PROMPT)
    print(agent.run(receipt).output)
