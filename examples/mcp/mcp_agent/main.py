import asyncio

from mcp import Client
from openai import AsyncOpenAI
from py_agent import openai_settings

from bridge import list_tools, run_tool
from server import server

ALLOWED = {"count_copies"}
settings = openai_settings()
client = AsyncOpenAI(**settings.client)


async def run_agent(mcp: Client, question: str) -> str:
    tools = await list_tools(mcp, ALLOWED)
    messages: list = [{"role": "user", "content": question}]
    for _ in range(5):
        response = await client.chat.completions.create(
            model=settings.model,
            messages=messages,
            tools=tools,
            **settings.extra,
        )
        message = response.choices[0].message
        if not message.tool_calls:
            return message.content or ""

        messages.append(message)
        for call in message.tool_calls:
            name = call.function.name
            arguments = call.function.arguments
            result = await run_tool(mcp, ALLOWED, name, arguments)
            print(f"{name} {arguments} -> {result}")
            messages.append(
                {
                    "role": "tool",
                    "tool_call_id": call.id,
                    "content": result,
                }
            )
    raise RuntimeError("No answer after 5 steps.")


async def main() -> None:
    async with client, Client(server) as library:
        print(await run_agent(library, "Is Dun on the shelf?"))


asyncio.run(main())
