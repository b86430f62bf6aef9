import asyncio

import pydantic_ai
from py_agent import openai_settings, tools
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

pydantic_ai.BANNER_ENABLED = False
settings = openai_settings()
model = OpenAIChatModel(
    settings.model,
    provider=OpenAIProvider(**settings.client),
    settings={f"openai_{k}": v for k, v in settings.extra.items()},
)
agent = Agent(model, instructions="You are a research assistant.")


@agent.tool_plain
async def search(query: str) -> str:
    """Search Wikipedia for a fact."""
    return tools.search(query)


@agent.tool_plain
async def calculator(expression: str) -> str:
    """Work out arithmetic, such as 2 * (3 + 4)."""
    return str(tools.calculator(expression))


async def main() -> None:
    result = await agent.run(
        "Find the population of Tokyo and double it.",
        usage_limits=UsageLimits(request_limit=5),
    )
    for message in result.all_messages():
        print(*[part.part_kind for part in message.parts])
    print(result.output)


asyncio.run(main())
