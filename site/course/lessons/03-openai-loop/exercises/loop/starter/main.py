import json

from openai import OpenAI
from py_agent import openai_settings
from tools import FUNCTIONS, TOOLS

settings = openai_settings()
client = OpenAI(**settings.client)


def run_tool(name: str, arguments: str) -> str:
    if name not in FUNCTIONS:
        return f"Error: there is no tool called {name}."
    try:
        return str(FUNCTIONS[name](**json.loads(arguments or "{}")))
    except Exception as error:
        return f"Error: {error!r}"


def run_agent(question: str, max_iterations: int = 5) -> str:
    messages: list = [{"role": "user", "content": question}]
    response = client.chat.completions.create(
        model=settings.model,
        messages=messages,
        tools=TOOLS,
        **settings.extra,
    )
    message = response.choices[0].message
    # This asks once, and ignores any tool calls.
    return message.content or ""


print(run_agent("What does a pump cost, and is it in stock?"))
