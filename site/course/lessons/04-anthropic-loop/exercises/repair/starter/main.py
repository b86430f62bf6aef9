from anthropic import Anthropic
from py_agent import anthropic_settings
from tools import TOOLS, run_tool

settings = anthropic_settings()
client = Anthropic(**settings.client)


def run_agent(question: str, max_iterations: int = 10) -> str:
    messages: list = [{"role": "user", "content": question}]
    for _ in range(max_iterations):
        reply = client.messages.create(
            model=settings.model,
            max_tokens=4096,
            tools=TOOLS,
            messages=messages,
            **settings.extra,
        )
        blocks = reply.content
        if blocks[0].type == "text":
            return blocks[0].text

        results = [run_tool(blocks[0])]
        messages.append({"role": "assistant", "content": blocks})
        messages.append({"role": "user", "content": results})
    raise RuntimeError(f"No answer after {max_iterations} steps.")


print(run_agent("What is 2 to the power of 10, plus 1?"))
