from py_agent import Agent
from pydantic import BaseModel, Field

MOST_WORDS = 10
MOST_DRAFTS = 3


class Plan(BaseModel):
    topics: list[str] = Field(min_length=1, max_length=3)


def write_tip(topic: str) -> str:
    writer = Agent(instructions=f"Use at most {MOST_WORDS} words.")
    request = f"Write a winter cycling tip about {topic}."
    for _ in range(MOST_DRAFTS):
        draft = writer.run(request).output
        count = len(draft.split())
        if count <= MOST_WORDS:
            return draft
        print(f"  ({count} words, which is too many)")
        request = f"That has {count} words. The limit is {MOST_WORDS}."
    return "No draft was short enough. This one needs a person."


planner = Agent(output_type=Plan)
plan = planner.run("Plan a card of winter cycling tips.").output
print("Plan:", plan.topics)
for topic in plan.topics:
    print(f"{topic}: {write_tip(topic)}")
