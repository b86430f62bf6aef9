import asyncio

from agents import (
    Agent,
    ModelSettings,
    OpenAIChatCompletionsModel,
    Runner,
    function_tool,
    set_tracing_disabled,
)
from openai import AsyncOpenAI
from py_agent import openai_settings, tools

set_tracing_disabled(True)  # Or it uploads each run to OpenAI.
settings = openai_settings()
client = AsyncOpenAI(**settings.client)


@function_tool
async def search(query: str) -> str:
    """Search Wikipedia for a fact."""
    return tools.search(query)


@function_tool
async def calculator(expression: str) -> str:
    """Work out arithmetic, such as 2 * (3 + 4)."""
    return str(tools.calculator(expression))


agent = Agent(
    name="Researcher",
    instructions="You are a research assistant.",
    tools=[search, calculator],
    model=OpenAIChatCompletionsModel(settings.model, client),
    model_settings=ModelSettings(extra_body=settings.extra),
)


async def main() -> None:
    result = await Runner.run(
        agent,
        "Find the population of Tokyo and double it.",
        max_turns=5,
    )
    for item in result.new_items:
        print(item.type)
    print(result.final_output)


asyncio.run(main())
