import re

from py_agent import Agent

HANDBOOK = """\
You can return a bicycle, a lock or a helmet within 30 days for a
full refund. The exception is safety gear that has been worn, which
we cannot take back.

Delivery is free on orders over 50 euros, and takes two days.

Every new frame has five years of cover against cracks.
"""


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


chunks = [HANDBOOK[n : n + 80] for n in range(0, len(HANDBOOK), 80)]

question = "Can I return a helmet that I wore once?"
best = max(chunks, key=lambda c: len(words(c) & words(question)))
print(f"Found: {best!r}\n")

agent = Agent(instructions="Answer only from the handbook's text.")
print(agent.run(f"Handbook: {best}\n\nQuestion: {question}"))
