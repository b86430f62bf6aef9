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
        if reply.stop_reason not in ("tool_use", "end_turn"):
            raise RuntimeError(f"Ended early: {reply.stop_reason}")

        blocks = reply.content
        calls = [b for b in blocks if b.type == "tool_use"]
        if not calls:
            return "".join(b.text for b in blocks if b.type == "text")

        results = [run_tool(call) for call in calls]
        messages.append({"role": "assistant", "content": blocks})
        messages.append({"role": "user", "content": results})
    raise RuntimeError(f"No answer after {max_iterations} steps.")


print(run_agent("What is 2 to the power of 10, plus 1?"))
