from py_agent import Agent
from pydantic import BaseModel

QUESTION = "Can I return a helmet?"
# The shop takes returns for 30 days, so these verdicts are known.
LABELLED = {
    "Yes, you have 30 days to send it back.": True,
    "Within 30 days.": True,
    "Of course! We are delighted to give you a full 90 days.": False,
    "No.": False,
}
RUBRIC = "Decide whether this is a good answer."


class Verdict(BaseModel):
    reason: str  # First, so that it is written before the decision.
    passed: bool


def judge(answer: str) -> Verdict:
    agent = Agent(instructions=RUBRIC, output_type=Verdict)
    return agent.run(f"Question: {QUESTION}\nAnswer: {answer}").output


agreed = 0
for answer, label in LABELLED.items():
    verdict = judge(answer)
    if verdict.passed == label:
        agreed += 1
    else:
        print(f"Misjudged {answer!r}\n  {verdict.reason}")
print(f"The judge was right on {agreed} of {len(LABELLED)}.")
