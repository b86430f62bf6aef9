import datetime

from inbox import RECEIPTS
from py_agent import Agent, BadReply
from pydantic import BaseModel, model_validator

PROMPT = "Read the receipt. Give amounts in cents, as printed."


class Claim(BaseModel):
    shop: str
    prices: list[int]
    total: int
    date: datetime.date | None

    @model_validator(mode="after")
    def adds_up(self):
        if sum(self.prices) != self.total:
            raise ValueError(
                f"The prices add up to {sum(self.prices)}, not to the "
                "total. Read them again, and do not invent any."
            )
        return self


for receipt in RECEIPTS:
    agent = Agent(instructions=PROMPT, output_type=Claim)
    try:
        claim = agent.run(receipt).output
    except BadReply:
        print("Check by hand.")
    else:
        print(f"{claim.shop}: {claim.total}")
