import asyncio

import branches
from py_agent import Agent, ToolCall, tool

QUESTION = "Any tyres at North, South, East, West or Harbour?"
slots = asyncio.Semaphore(3)


@tool
async def check_stock(branch: str) -> str:
    """Count the tyres in stock at one branch."""
    async with slots:
        return f"{branch} has {await branches.acount(branch)}"


async def main() -> None:
    agent = Agent(tools=[check_stock])
    async for event in agent.astream(QUESTION):
        match event:
            case str():
                print(event, end="", flush=True)
            case ToolCall():
                print("Checking", event.arguments)
    print()


asyncio.run(main())
