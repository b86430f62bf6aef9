"""Runs at build time: uses a framework as the lessons do, to learn which modules a run imports."""

import sys
from typing import Any

from py_agent import openai_settings

from .. import main
from ..job import Job
from ..warm_up import add
from . import bytecode
from .loading import load

QUESTION = "Add 1 and 2."


async def warm_up(framework: str, before: set[str]) -> bytes:
    """The bytecode of every module that is imported by the end, but for those in `before`."""
    sys.pycache_prefix, sys.dont_write_bytecode = "/tmp/bytecode", False  # Compile each only once.
    main.prepare(Job("program"))
    load(framework)
    await USES[framework](openai_settings().client)
    return bytecode.dump(sys.modules.keys() - before)


async def _use_langchain(client: dict[str, Any]) -> None:
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain.chat_models import init_chat_model
    from langchain.messages import HumanMessage
    from langchain.tools import tool
    from langchain_core.prompts import ChatPromptTemplate
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command

    ChatPromptTemplate([("user", QUESTION)]).invoke({})
    for responses in (False, True):
        agent = create_agent(
            init_chat_model("openai:any", use_responses_api=responses, **client),
            [tool(add)],
            middleware=[HumanInTheLoopMiddleware({"add": True})],
            checkpointer=InMemorySaver(),
        )
        thread: Any = {"configurable": {"thread_id": "1"}}
        agent.invoke({"messages": [HumanMessage(QUESTION)]}, thread)
        approval: Any = Command(resume={"decisions": [{"type": "approve"}]})
        list(agent.stream(approval, thread, stream_mode="messages"))


async def _use_pydantic_ai(client: dict[str, Any]) -> None:
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(base_url=client["base_url"], api_key=client["api_key"])
    for model in (OpenAIChatModel, OpenAIResponsesModel):
        await Agent(model("any", provider=provider), tools=[add]).run(QUESTION)


async def _use_agents(client: dict[str, Any]) -> None:
    import agents
    from openai import AsyncOpenAI

    for model in (agents.OpenAIChatCompletionsModel, agents.OpenAIResponsesModel):
        tools: Any = [agents.function_tool(add)]
        agent = agents.Agent("Adder", model=model("any", AsyncOpenAI(**client)), tools=tools)
        await agents.Runner.run(agent, QUESTION)


async def _use_mcp(client: dict[str, Any]) -> None:
    from mcp import Client
    from mcp.server import MCPServer

    server = MCPServer("Adder")
    server.add_tool(add)
    async with Client(server) as session:
        await session.list_tools()
        await session.call_tool("add", {"a": 1, "b": 2})


USES = {
    "langchain": _use_langchain,
    "pydantic_ai": _use_pydantic_ai,
    "agents": _use_agents,
    "mcp": _use_mcp,
}
