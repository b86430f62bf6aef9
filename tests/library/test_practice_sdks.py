"""The real SDKs against the practice model, with no set-up."""

import asyncio
import os
import socket
from unittest.mock import patch

import anthropic
import openai
import pytest
from py_agent.models.connection import anthropic_settings, openai_settings
from py_agent.practice.reports import NO_RULE
from py_agent.testing import ScriptedModel
from pydantic import BaseModel

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
FLAT = {"type": "function", "name": "weather", "parameters": SCHEMA}
CHAT = {"type": "function", "function": {"name": "weather", "parameters": SCHEMA}}
CLAUDE = {"name": "weather", "input_schema": SCHEMA}
ASK = {"role": "user", "content": "What is the weather in Oslo?"}
ANSWER = "weather(Oslo) returned: 4 °C"
USE = {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "w", "input": {}}]}
RESULT = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a"}]}


@pytest.fixture(scope="module")
def gpt():
    with openai.OpenAI(**openai_settings("practice").client) as client:
        yield client


@pytest.fixture(scope="module")
def claude():
    with anthropic.Anthropic(**anthropic_settings("practice").client) as client:
        yield client


def sender(resource, final, streamed, **fixed):
    def send(**more):
        if not streamed:
            return resource.create(model="any", **fixed, **more)
        with resource.stream(model="any", **fixed, **more) as stream:
            return getattr(stream, final)()

    return send


@pytest.mark.parametrize("streamed", [False, True])
def test_chat_loop(gpt, streamed):
    send = sender(gpt.chat.completions, "get_final_completion", streamed, tools=[CHAT])
    message = send(messages=[ASK]).choices[0].message
    result = {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "4 °C"}
    assert send(messages=[ASK, message, result]).choices[0].message.content == ANSWER
    with pytest.raises(openai.BadRequestError, match=message.tool_calls[0].id):
        send(messages=[ASK, message, ASK])


@pytest.mark.parametrize("streamed", [False, True])
def test_responses_loop(gpt, streamed):
    send = sender(gpt.responses, "get_final_response", streamed, tools=[FLAT])
    first = send(input=ASK["content"])
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "4 °C"}
    second = send(input=[ASK, *first.output, result])
    assert second.output_text == ANSWER
    assert second.usage.input_tokens > first.usage.input_tokens > 0
    assert send(input=[result], previous_response_id=first.id).output_text == ANSWER


@pytest.mark.parametrize("streamed", [False, True])
def test_messages_loop(claude, streamed):
    send = sender(claude.messages, "get_final_message", streamed, tools=[CLAUDE], max_tokens=99)
    first = send(messages=[ASK])
    assert (first.stop_reason, first.content[0].input) == ("tool_use", {"city": "Oslo"})
    result = {"type": "tool_result", "tool_use_id": first.content[0].id, "content": "4 °C"}
    turns = [{"role": "assistant", "content": first.content}, {"role": "user", "content": [result]}]
    assert send(messages=[ASK, *turns]).content[0].text == ANSWER


def test_async_clients_are_not_diverted_by_a_proxy():
    async def ask():
        async with openai.AsyncOpenAI(**openai_settings("practice").client, max_retries=0) as gpt:
            chunks = await gpt.chat.completions.create(model="m", messages=[ASK], stream=True)
            one = "".join([chunk.choices[0].delta.content or "" async for chunk in chunks])
        async with (
            anthropic.AsyncAnthropic(**anthropic_settings("practice").client) as claude,
            claude.messages.stream(model="m", max_tokens=99, messages=[ASK]) as stream,
        ):
            return one, "".join([text async for text in stream.text_stream])

    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        proxy = {"HTTP_PROXY": f"http://127.0.0.1:{unheard.getsockname()[1]}"}
        with patch.dict(os.environ, proxy, clear=True):
            one, other = asyncio.run(ask())
    assert one == other
    assert "scripted" in one


def test_structured_output(gpt):
    class Person(BaseModel):
        name: str
        age: int

    said, ada = [{"role": "user", "content": "Ada is 36."}], Person(name="Ada", age=36)
    ask = {"model": "m", "messages": said}
    refused = gpt.chat.completions.parse(**ask, response_format=Person).choices[0].message
    assert (refused.parsed, refused.refusal) == (None, NO_RULE)

    with (
        ScriptedModel(*[ada.model_dump()] * 3),
        openai.OpenAI() as gpt,
        anthropic.Anthropic() as claude,
    ):
        chat = gpt.chat.completions.parse(**ask, response_format=Person)
        assert chat.choices[0].message.parsed == ada
        assert gpt.responses.parse(model="m", input=said, text_format=Person).output_parsed == ada
        assert (
            claude.messages.parse(**ask, max_tokens=99, output_format=Person).parsed_output == ada
        )


def test_models_limits_and_stop_sequences(gpt, claude):
    assert [m.id for m in gpt.models.list()] == [m.id for m in claude.models.list()] == ["practice"]
    cut = claude.messages.create(model="m", max_tokens=2, messages=[ASK])
    assert (cut.stop_reason, cut.usage.output_tokens) == ("max_tokens", 2)
    stopped = gpt.chat.completions.create(model="m", messages=[ASK], stop=[" the"])
    assert stopped.choices[0].message.content == "I am"


@pytest.mark.parametrize(
    ("messages", "tools", "cause"),
    [
        ([ASK, USE, ASK], [], "without `tool_result`"),
        ([ASK, RESULT], [], "Unexpected `tool_use_id`"),
        ([{"role": "user", "content": ""}], [], "non-empty"),
        ([ASK, USE, {"role": "tool", "content": "4"}], [], "role"),
        ([ASK], [CHAT], "input_schema"),
        ([ASK], [CLAUDE | {"name": "get weather"}], "does not match"),
    ],
)
def test_malformed_conversations_get_a_400(claude, messages, tools, cause):
    with pytest.raises(anthropic.BadRequestError, match=cause):
        claude.messages.create(model="m", max_tokens=9, messages=messages, tools=tools)


def test_a_tool_in_the_other_openai_shape_gets_a_400(gpt):
    with pytest.raises(openai.BadRequestError, match="flat"):
        gpt.responses.create(model="m", input="Hi", tools=[CHAT])
    with pytest.raises(openai.BadRequestError, match=r"tools\[0\].function"):
        gpt.chat.completions.create(model="m", messages=[ASK], tools=[FLAT])
