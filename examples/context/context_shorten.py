from py_agent import Agent, Summarize, Trim, tool

STRATEGY = "keep"  # or "trim", "summarize" or "clear"


@tool
def read_manual(part: str) -> str:
    """Read the manual's chapter on a part of the bicycle."""
    padding = "This sentence stands in for a long chapter. " * 60
    return f"Check the {part} every month. {padding}"


def clear_tool_results(agent: Agent) -> None:
    for message in agent.chat_history:
        if message["role"] == "tool":
            message["content"] = "Removed. Call again if you need it."


memories = {
    "trim": Trim(keep=2),
    "summarize": Summarize(after=3, keep=1),
}
agent = Agent(tools=[read_manual], memory=memories.get(STRATEGY))

for text in [
    "My frame size is 54 cm, and I am away on Fridays.",
    "How do I look after the brakes?",
    "How do I look after the gears?",
    "How do I look after the chain?",
    "What is my frame size?",
    "When am I away?",
]:
    result = agent.run(text)
    print(f"{result.usage.input_tokens:5} tokens: {result.output}")
    if STRATEGY == "clear":
        clear_tool_results(agent)
