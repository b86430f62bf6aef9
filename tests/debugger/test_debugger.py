"""Stepping, writing replies, faults and forks, as the real SDKs meet them."""

import asyncio
import json
import uuid

import anthropic
import openai
import pytest
from py_agent import wire

SCHEMA = {
    "type": "object",
    "properties": {"a": {"type": "number"}, "b": {"type": "number"}},
    "required": ["a", "b"],
}
QUESTION = {"role": "user", "content": "Add 1 and 2."}
SEND, REPLAY = {"type": "send"}, {"type": "replay"}


def say(text):
    return {"type": "write", "text": text, "calls": []}


def call(*arguments):
    calls = [{"name": "add", "arguments": json.dumps(given)} for given in arguments]
    return {"type": "write", "text": "", "calls": calls}


def fault(name):
    return {"type": "fault", "fault": name}


def openai_on(http, retries=0):
    return openai.AsyncOpenAI(api_key="none", http_client=http, max_retries=retries)


async def ask_chat(http, history, stream):
    tools = [{"type": "function", "function": {"name": "add", "parameters": SCHEMA}}]
    completions, ask = openai_on(http).chat.completions, {"messages": history, "tools": tools}
    if stream:
        async with completions.stream(model="gpt-6-luna", **ask) as events:
            reply = await events.get_final_completion()
    else:
        reply = await completions.create(model="gpt-6-luna", **ask)
    message = reply.choices[0].message
    history.append(message)
    calls = [(c.id, c.function.name, c.function.arguments) for c in message.tool_calls or ()]
    return message.content, calls


async def ask_responses(http, history, stream):
    tools = [{"type": "function", "name": "add", "parameters": SCHEMA}]
    responses, ask = openai_on(http).responses, {"input": history, "tools": tools}
    if stream:
        async with responses.stream(model="gpt-6-luna", **ask) as events:
            reply = await events.get_final_response()
    else:
        reply = await responses.create(model="gpt-6-luna", **ask)
    history += reply.output
    calls = [(c.call_id, c.name, c.arguments) for c in reply.output if c.type == "function_call"]
    return reply.output_text, calls


async def ask_messages(http, history, stream):
    messages = anthropic.AsyncAnthropic(api_key="none", http_client=http, max_retries=0).messages
    tools = [{"name": "add", "input_schema": SCHEMA}]
    ask = {"model": "any", "max_tokens": 500, "messages": history, "tools": tools}
    if stream:
        async with messages.stream(**ask) as events:
            blocks = (await events.get_final_message()).content
    else:
        blocks = (await messages.create(**ask)).content
    history.append({"role": "assistant", "content": blocks})
    calls = [(b.id, b.name, json.dumps(b.input)) for b in blocks if b.type == "tool_use"]
    return "".join(b.text for b in blocks if b.type == "text"), calls


ASK = {"chat": ask_chat, "responses": ask_responses, "messages": ask_messages}


def loop(format="chat", stream=False, add=lambda a, b: a + b):
    """An agent's loop, which gives its answer and every tool result."""

    def use(name, arguments):
        try:
            return str({"add": add}[name](**json.loads(arguments)))
        except (KeyError, TypeError, ValueError) as error:
            return type(error).__name__

    async def program(http):
        history, results = [QUESTION], []
        while True:
            text, calls = await ASK[format](http, history, stream)
            if not calls:
                return text, results
            made = tuple(wire.ToolResult(id, name, use(name, given)) for id, name, given in calls)
            results += [result.content for result in made]
            turn = wire.Request("any", [wire.Message("tool", tool_results=made)])
            history += wire.write_request(format, turn)[
                "input" if format == "responses" else "messages"
            ]

    return program


every_format = pytest.mark.parametrize("format", ASK)
streamed_or_not = pytest.mark.parametrize("stream", [False, True])


@every_format
@streamed_or_not
def test_the_learner_can_call_tools_and_answer(debug, format, stream):
    moves = [call({"a": 4, "b": 5}, {"a": 1, "b": 1}), say("Nine, and two. 🐍")]
    seen = debug(loop(format, stream), moves)
    assert seen.result == ("Nine, and two. 🐍", ["9", "2"])
    assert (seen.sent, seen.marks) == ([], ["written", "written"])
    assert all(reply["cost"] == 0 and "tokens" not in reply for reply in seen.replies)


@every_format
@streamed_or_not
def test_a_fork_replays_runs_tools_again_and_goes_on(debug, format, stream):
    first = debug(loop(format, stream))
    seen = debug(loop(format, stream), fork=first.fork(2, call({"a": 20, "b": 22})))
    assert seen.result[1] == ["3", "42"]
    assert "42" in seen.result[0]
    assert (seen.marks, len(seen.sent)) == (["replayed", "forked written", ""], 1)
    assert seen.replies[0]["cost"] == 0

    again = debug(loop(format, stream), fork=seen.fork(3, say("Enough.")))
    assert again.marks == ["replayed", "replayed written", "forked written"]


def test_running_to_the_end_pauses_no_more(debug):
    seen = debug(loop(), [SEND])
    assert (seen.pauses, seen.marks) == ([1], ["", ""])
    assert seen.replies[0]["cost"] > 0


@streamed_or_not
def test_gemini_gets_a_written_call_back_with_its_placeholder_signature(debug, stream):
    seen = debug(
        loop("chat", stream), [call({"a": 1, "b": 1}, {"a": 2, "b": 2})], provider="gemini"
    )
    first, second = seen.sent[0]["messages"][1]["tool_calls"]
    assert first["extra_content"]["google"]["thought_signature"].startswith("skip_thought")
    assert "extra_content" not in second


@every_format
@streamed_or_not
def test_bad_calls_reach_the_program(debug, format, stream):
    seen = debug(loop(format, stream), [fault("malformed"), fault("unknown_tool"), say("Done.")])
    assert seen.result[1] == [
        "TypeError" if format == "messages" else "JSONDecodeError",
        "KeyError",
    ]
    assert seen.marks == ["injected", "injected", "written"]


@every_format
def test_a_rate_limit_and_a_timeout_reach_the_program(debug, format):
    sdk = anthropic if format == "messages" else openai
    with pytest.raises(sdk.RateLimitError):
        debug(loop(format), [fault("rate_limit")])
    with pytest.raises(sdk.APITimeoutError):
        debug(loop(format), [fault("timeout")])


def test_failures_before_a_fork_happen_again(debug):
    async def persistent(http):
        met = []
        while True:
            try:
                return met, (await ask_chat(http, [QUESTION], False))[0]
            except openai.APIError as error:
                met.append(type(error))

    first = debug(persistent, [fault("timeout"), fault("rate_limit"), SEND])
    seen = debug(persistent, fork=first.fork(3, say("At last.")))
    assert seen.result == ([openai.APITimeoutError, openai.RateLimitError], "At last.")
    assert seen.marks == ["replayed injected", "replayed injected", "forked written"]


def test_a_fork_that_diverges_asks_before_it_sends_or_replays(debug):
    first = debug(loop(), [call({"a": 1, "b": 2}), call({"a": 3, "b": 3}), say("Six.")])
    fork, changed = first.fork(3, say("Changed.")), loop(add=lambda a, b: a * b)

    kept = debug(changed, [REPLAY, REPLAY], fork, stepping=False)
    difference = kept.pauses[0]
    assert (difference.step, difference.what) == (2, "The result of add")
    assert (difference.before, difference.after, difference.replayable) == ("3", "2", True)
    assert kept.marks == ["replayed written", "stale replayed written", "forked written"]
    assert (kept.sent, kept.result[0]) == ([], "Changed.")

    left = debug(changed, [SEND], fork, stepping=False)
    assert left.marks == ["replayed written", ""]


def test_another_providers_replies_are_never_replayed(debug):
    fork = debug(loop(), provider="practice").fork(2, say("Changed."))
    (difference,) = debug(loop(), [SEND], fork, "gemini", stepping=False).pauses
    assert (difference.what, difference.after, difference.replayable) == (
        "The provider",
        "Gemini",
        False,
    )


def test_call_ids_that_the_program_makes_up_are_no_divergence(debug):
    async def program(http):
        made = wire.ToolCall(uuid.uuid4().hex, "add", "{}")
        turns = [
            wire.Message("assistant", tool_calls=(made,)),
            wire.Message("tool", tool_results=(wire.ToolResult(made.id, "add", "3"),)),
        ]
        history = wire.write_request("chat", wire.Request("any", turns))["messages"]
        return (await ask_chat(http, [QUESTION, *history], False))[0]

    assert debug(program, fork=debug(program).fork(1, say("Changed."))).result == "Changed."


def questions(*names):
    async def program(http):
        # Not through an SDK, whose first request waits for a thread and so arrives at any time.
        bodies = [{"model": "any", "messages": [{"role": "user", "content": n}]} for n in names]
        asks = [http.post("http://model.test/v1/chat/completions", json=body) for body in bodies]
        replies = [wire.read_body("chat", reply.content) for reply in await asyncio.gather(*asks)]
        return {name: reply.message.text for name, reply in zip(names, replies, strict=True)}

    return program


@pytest.mark.parametrize("order", ["abc", "acb", "bac", "bca", "cab", "cba"])
def test_concurrent_requests_pause_in_turn_and_replay_in_any_order(debug, order):
    first = debug(questions("a", "b", "c"), [say("one"), say("two"), say("three")])
    assert first.pauses == [1, 2, 3]
    assert first.result == {"a": "one", "b": "two", "c": "three"}
    seen = debug(questions(*order), fork=first.fork(2, say("changed")))
    assert (seen.result["a"], seen.result["b"], seen.pauses) == ("one", "changed", [])
    assert [body["messages"][0]["content"] for body in seen.sent] == ["c"]


@streamed_or_not
def test_a_request_can_name_a_reply_that_the_server_never_gave(debug, stream):
    async def program(http):
        previous = openai.omit
        for text in ("One", "Two", "Three", "Four"):
            reply = await openai_on(http).responses.create(
                model="any", input=text, previous_response_id=previous, stream=stream
            )
            previous = ([event async for event in reply][-1].response if stream else reply).id

    seen = debug(program, [SEND, say("Mine"), say("Mine too"), SEND])
    last = wire.read_request("responses", seen.sent[-1])
    assert [message.text for message in last.messages] == [
        "Two",
        "Mine",
        "Three",
        "Mine too",
        "Four",
    ]
    assert seen.sent[-1]["previous_response_id"] in seen.replies[0]["body"]
    forked = debug(program, fork=seen.fork(2, say("Other")))
    assert [reply["status"] for reply in forked.replies] == [200] * 4
