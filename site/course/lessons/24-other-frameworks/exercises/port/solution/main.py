import asyncio

import pydantic_ai
import shop
from py_agent import openai_settings
from pydantic_ai import (
    Agent,
    ModelRetry,
    UsageLimitExceeded,
    UsageLimits,
)
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

pydantic_ai.BANNER_ENABLED = False
settings = openai_settings()
model = OpenAIChatModel(
    settings.model,
    provider=OpenAIProvider(**settings.client),
    settings={f"openai_{k}": v for k, v in settings.extra.items()},
)
agent = Agent(model, retries=4)


@agent.tool_plain
async def count_stock(item: str) -> int:
    """Count how many of an item are in stock."""
    if item not in shop.STOCK:
        raise ModelRetry(f"Unknown item. Try {list(shop.STOCK)}.")
    return shop.STOCK[item]


async def main() -> None:
    history = []
    for question in shop.QUESTIONS:
        try:
            result = await agent.run(
                question,
                message_history=history,
                usage_limits=UsageLimits(request_limit=4),
            )
        except UsageLimitExceeded:
            print("Passed to a colleague.")
            continue
        history = result.all_messages()
        print(result.output)


asyncio.run(main())
