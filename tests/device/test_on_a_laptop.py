"""Code that is taken home runs on the same model, in llama.cpp's own server."""

import asyncio
from typing import Literal
from urllib.parse import urlsplit

import pytest
from anthropic import Anthropic
from py_agent import Agent, BadReply, Hooks, ProviderError, ToolCall, ToolResult, anthropic_settings
from py_agent.models import discovery

QUESTION = "What is the capital of France?"


def get_weather(city: Literal["Oslo", "Lima"]) -> str:
    """Get the weather in a city."""
    return f"It is raining in {city}."


@pytest.fixture
def agent(llama_url, monkeypatch):
    monkeypatch.setattr(discovery, "LLAMA_CPP", ("127.0.0.1", urlsplit(llama_url).port))
    return Agent(model="device", max_tokens=50, instructions="Be brief.")


async def collect(events):
    return [event async for event in events]


@pytest.fixture(params=["run", "arun", "stream", "astream"])
def events(request):
    return {
        "run": lambda agent, text: [agent.run(text)],
        "arun": lambda agent, text: [asyncio.run(agent.arun(text))],
        "stream": lambda agent, text: list(agent.stream(text)),
        "astream": lambda agent, text: asyncio.run(collect(agent.astream(text))),
    }[request.param]


def test_an_answer_with_its_tokens_and_no_cost(agent, events):
    *pieces, result = events(agent, QUESTION)
    assert "Paris" in result.output  # Shows that the weights were converted rightly.
    assert not pieces or (len(pieces) > 1 and "".join(pieces) == result.output)
    assert result.usage.input_tokens > 0 < result.usage.output_tokens
    assert result.usage.cost == 0


def test_a_tool_is_called_and_its_result_accepted(agent, events):
    agent.tools = [get_weather]
    *seen, result = events(agent, "What is the weather in Oslo?")
    first, last = result.steps
    assert first.tool_results[0].content == "It is raining in Oslo."
    assert "rain" in result.output
    assert last.usage.input_tokens > first.usage.input_tokens
    assert not seen or {ToolCall, ToolResult} <= set(map(type, seen))


def test_the_anthropic_sdk(agent):
    settings = anthropic_settings("device")
    reply = Anthropic(**settings.client).messages.create(
        model=settings.model, max_tokens=20, messages=[{"role": "user", "content": QUESTION}]
    )
    assert "Paris" in reply.content[0].text


def test_react_and_typed_output(agent):
    # A grammar stands in for a model that can follow a form. It also makes up an observation.
    action = r'"Action: get_weather\nAction Input: " ("Oslo" | "Lima") "\nObservation: Sun"'
    answer = r'"Final Answer: " ("true" | "false")'
    agent.tools, agent.pattern, agent.output_type = [get_weather], "react", bool
    agent.extra = {"grammar": f"root ::= {action}"}
    agent.hooks = Hooks(after_model=lambda reply: agent.extra.update(grammar=f"root ::= {answer}"))
    assert isinstance(agent.run("Is it raining in Oslo?").output, bool)
    assert agent.chat_history[2]["content"].startswith("It is raining in")
    assert "Sun" not in str(agent.chat_history)


def test_the_conversation_is_sent_again(agent):
    first, second = agent.run(QUESTION), agent.run(QUESTION)
    assert second.usage.input_tokens > first.usage.total_tokens


def test_a_truncated_reply(agent, events):
    agent.max_tokens = 2
    with pytest.raises(BadReply) as caught:
        events(agent, QUESTION)
    assert caught.value.kind == "truncated"


def test_a_message_too_long_for_the_model(agent, events):
    with pytest.raises(ProviderError) as caught:
        events(agent, "word " * 3000)
    assert (caught.value.kind, agent.chat_history) == ("context_too_long", [])
