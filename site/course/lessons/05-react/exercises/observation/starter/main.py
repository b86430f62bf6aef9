import re

from openai import OpenAI
from py_agent import openai_settings
from py_agent.tools import calculator

PROMPT = """You have one tool.
calculator: Calculate an arithmetic expression.

Reply in this form, and wait for the Observation:
Thought: what you need next
Action: calculator
Action Input: the expression

When you know the answer, reply:
Final Answer: the answer"""

settings = openai_settings()
client = OpenAI(**settings.client)


def run_agent(question: str) -> str:
    messages = [
        {"role": "system", "content": PROMPT},
        {"role": "user", "content": question},
    ]
    for _ in range(5):
        response = client.chat.completions.create(
            model=settings.model,
            messages=messages,
            **settings.extra,
        )
        text = response.choices[0].message.content or ""
        if "Final Answer:" in text:
            return text.partition("Final Answer:")[2].strip()

        if action := re.search(r"Action Input: *(.+)", text):
            feedback = f"Observation: {calculator(action[1])}"
        else:
            feedback = "Reply with an Action or a Final Answer."
        messages.append({"role": "assistant", "content": text})
        messages.append({"role": "user", "content": feedback})
    raise RuntimeError("No answer after 5 steps.")


print(run_agent("What is 1234 times 5678?"))
