import asyncio

import pydantic_ai
import shop
from py_agent import openai_settings
from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

pydantic_ai.BANNER_ENABLED = False
settings = openai_settings()
model = OpenAIChatModel(
    settings.model,
    provider=OpenAIProvider(**settings.client),
    settings={f"openai_{k}": v for k, v in settings.extra.items()},
)
agent = Agent(model)


@agent.tool_plain
async def count_stock(item: str) -> int:
    """Count how many of an item are in stock."""
    if item not in shop.STOCK:
        raise ValueError(f"Unknown item. Try {list(shop.STOCK)}.")
    return shop.STOCK[item]


async def main() -> None:
    for question in shop.QUESTIONS:
        result = await agent.run(question)
        print(result.output)


asyncio.run(main())
