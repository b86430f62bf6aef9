import asyncio
import json
import os

import pytest
from py_agent import Agent, BadReply, Hooks, ProviderError, Summarize, ToolResult, Trim, wire
from py_agent.memory import saving

from tests.library.server import PROVIDER_OF, Raw, calls, says


def ping():
    return "pong"


PING = ("ping", {})


def talk(provider, agent, *texts):
    for text in texts:
        provider.will(calls(PING), says(f"Done {text}"))
        agent.run(text)


def test_the_conversation_lasts_until_it_is_reset(provider):
    agent = provider.agent(says("Hello, Sam."), says("Sam."), says("Who?"))
    agent.run("I am Sam")
    assert agent.chat_history == [
        {"role": "user", "content": "I am Sam"},
        {"role": "assistant", "content": "Hello, Sam."},
    ]
    agent.run("Who am I?")
    assert provider.texts == ["I am Sam", "Hello, Sam.", "Who am I?"]
    agent.reset_memory()
    agent.run("Who am I?")
    assert provider.texts == ["Who am I?"]


def test_the_history_can_be_assigned_appended_to_and_edited(provider):
    agent = provider.agent(says("One."), says("Two."))
    agent.chat_history = [{"role": "User", "content": "Hi", "mine": 1}]
    agent.chat_history.append({"role": "assistant", "content": "Hello."})
    agent.run("Count")
    agent.chat_history[-1]["content"] = "Uno."
    agent.run("More")
    assert provider.texts == ["Hi", "Hello.", "Count", "Uno.", "More"]
    assert agent.chat_history[0]["mine"] == 1


@pytest.mark.parametrize("cut", [slice(1, None), slice(2, None), slice(0, 2)])
def test_a_slice_that_parts_a_call_from_its_result_still_runs(provider, cut):
    agent = provider.agent(tools=[ping])
    talk(provider, agent, "a")
    agent.chat_history = agent.chat_history[cut]
    talk(provider, agent, "b")
    assert agent.chat_history[-1]["content"] == "Done b"


@pytest.mark.parametrize("other", PROVIDER_OF)
def test_a_saved_conversation_goes_on_with_any_provider(provider, speaking, other):
    first = provider.agent(tools=[ping])
    talk(provider, first, "Grüße")
    first.save_memory("new folder/chat.json")
    provider = speaking(other)
    second = provider.agent(says("Yes."), tools=[ping])
    second.load_memory("new folder/chat.json")
    assert second.chat_history == first.chat_history
    second.run("Remember?")
    assert (provider.texts[0], provider.results) == ("Grüße", ["pong"])


def test_a_file_saved_again_by_an_editor_loads(tmp_path):
    agent, path = Agent(), tmp_path / "chat.json"
    agent.chat_history = entries = [{"role": "user", "content": "é \udc80"}]
    agent.save_memory(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    agent.load_memory(path)
    assert agent.chat_history == entries


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"format": "py_agent conversation", "version": 1, "mess', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "not a saved conversation"),
        ('{"format": "py_agent conversation", "version": 1, "messages": [3]}', "damaged"),
        ('{"format": "py_agent conversation", "version": 2}', "newer"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_and_nothing_is_lost(tmp_path, text, reason):
    agent, path = Agent(), tmp_path / "chat.json"
    agent.chat_history = entries = [{"role": "user", "content": "Hi"}]
    path.write_text(text)
    with pytest.raises(ValueError, match=reason):
        agent.load_memory(path)
    assert agent.chat_history == entries


def test_saving_spares_a_newer_file_and_survives_a_full_disk(tmp_path, monkeypatch):
    path, newer = tmp_path / "chat.json", json.dumps({"format": saving.FORMAT, "version": 2})
    path.write_text(newer)
    with pytest.raises(ValueError, match="newer"):
        Agent().save_memory(path)
    assert path.read_text() == newer

    def full(descriptor):
        raise OSError("No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        Agent().save_memory(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_trim_keeps_whole_exchanges_and_system_messages(provider):
    agent = provider.agent(tools=[ping], memory=Trim(keep=1))
    agent.chat_history.append({"role": "system", "content": "Be kind."})
    talk(provider, agent, "a", "b", "c")
    assert [text for text in provider.texts if text] == ["b", "Done b", "c"]
    assert (provider.results, provider.last.system) == (["pong", "pong"], "Be kind.")


def test_summarize(provider):
    agent = provider.agent(tools=[ping], memory=Summarize(after=2, keep=1))
    talk(provider, agent, "a", "b", "c")
    before = list(agent.chat_history)
    provider.will(provider.error(401, "No"))
    with pytest.raises(ProviderError):
        agent.run("d")
    assert agent.chat_history == before
    assert "User: b\nTool call: ping({})\nTool result: pong\nAssistant: Done b" in provider.texts[0]
    provider.will(says("We did a and b."), says("Done d"))
    *pieces, result = agent.stream("d")
    assert provider.texts[0].endswith("We did a and b.")
    assert [text for text in provider.texts[2:] if text] == ["c", "Done c", "d"]
    assert ("".join(pieces), len(result.steps), result.usage.requests) == ("Done d", 1, 2)


def thinking(signature, reply):
    body = wire.write_reply("messages", reply, {"model": "m"})
    block = {"type": "thinking", "thinking": "", "signature": signature}
    return Raw(200, body | {"content": [block, *body["content"]]})


def signatures(provider):
    turns = [turn["content"] for turn in provider.bodies[-1]["messages"]]
    blocks = [block for turn in turns if isinstance(turn, list) for block in turn]
    return [block["signature"] for block in blocks if block["type"] == "thinking"]


def test_thinking_goes_back_until_what_came_before_it_changes(speaking):
    provider = speaking("messages")
    first = provider.agent(thinking("A", calls(PING)), thinking("B", says("OK")), tools=[ping])
    first.run("a")
    first.save_memory("chat.json")
    agent = provider.agent(thinking("C", says("OK")), says("OK"), tools=[ping])
    agent.load_memory("chat.json")
    agent.run("b")
    agent.run("c")
    assert signatures(provider) == ["A", "B", "C"]
    assert "signature" not in json.dumps(agent.chat_history)
    agent.memory = Trim(keep=2)
    provider.will(thinking("D", calls(PING)), says("OK"))
    agent.run("d")
    assert signatures(provider) == ["D"]


def test_thinking_stays_with_its_own_message_and_goes_when_that_does(speaking, tmp_path):
    provider = speaking("messages")
    agent = provider.agent(thinking("A", says("OK")), thinking("B", says("OK")), says("Bye"))
    agent.run("a")
    agent.run("b")
    agent.chat_history = list(agent.chat_history)
    agent.run("c")
    assert signatures(provider) == ["A", "B"]
    agent.chat_history.clear()
    agent.save_memory("chat.json")
    assert "signature" not in (tmp_path / "chat.json").read_text()


def test_an_interrupted_step_records_what_ran(provider):
    def stop():
        raise KeyboardInterrupt

    agent = provider.agent(calls(PING, ("stop", {}), PING), says("OK"), tools=[ping, stop])
    with pytest.raises(KeyboardInterrupt):
        agent.run("Go")
    agent.run("Go on")
    ran, interrupted, unreached = provider.results
    assert (ran, "may have run" in interrupted, "did not run" in unreached) == ("pong", True, True)


def test_a_cancelled_run_leaves_the_conversation_usable(provider):
    async def main():
        async def hang():
            task.cancel()
            await asyncio.Event().wait()

        agent = provider.agent(calls(PING, ("hang", {})), says("OK"), tools=[ping, hang])
        task = asyncio.create_task(agent.arun("Go"))
        with pytest.raises(asyncio.CancelledError):
            await task
        await agent.arun("Go on")

    asyncio.run(main())
    assert provider.results[0] == "pong"


@pytest.mark.parametrize(("until", "kept"), [(str, 0), (wire.ToolCall, 0), (ToolResult, 3)])
def test_an_abandoned_stream_leaves_the_conversation_usable(provider, until, kept):
    agent = provider.agent(calls(PING, text="Pinging."), says("OK"), tools=[ping])
    for event in agent.stream("Go"):
        if isinstance(event, until):
            break
    assert len(agent.chat_history) == kept
    assert agent.run("Go on").output == "OK"


def test_a_result_that_a_hook_did_not_get_to_clean_is_not_kept(chat):
    agent = chat.agent(
        calls(PING), tools=[ping], hooks=Hooks(after_tool=lambda call, result: 1 / 0)
    )
    with pytest.raises(ZeroDivisionError):
        agent.run("Go")
    assert "may have run" in agent.chat_history[-1]["content"]


def test_a_result_too_long_for_the_model_does_not_spoil_later_runs(speaking):
    provider = speaking("responses")
    refusal = provider.error(400, "Too long", "context_length_exceeded")
    page = "word " * 10_000
    agent = provider.agent(calls(PING), refusal, says("OK"), tools=[("ping", "", lambda: page)])
    with pytest.raises(ProviderError) as caught:
        agent.run("Go")
    assert (caught.value.kind, len(caught.value.steps)) == ("context_too_long", 1)
    assert agent.chat_history[-1]["full_content"] == page
    agent.run("Go on")
    [sent] = provider.results
    assert sent.startswith("word word") and "too long" in sent and len(sent) < 2100


@pytest.mark.parametrize("code", ["context_length_exceeded", "invalid_value"])
def test_a_tool_that_ran_before_a_refused_request_stays_in_the_record(chat, run, code):
    agent = chat.agent(calls(PING), chat.error(400, "No", code), tools=[ping])
    with pytest.raises(ProviderError):
        run(agent, "Go")
    assert [entry["content"] for entry in agent.chat_history] == ["Go", "", "pong"]


def test_no_other_failure_cuts_a_long_result(chat):
    page = "word " * 1000
    agent = chat.agent(calls(PING), chat.error(400, "No"), tools=[("ping", "", lambda: page)])
    with pytest.raises(ProviderError):
        agent.run("Go")
    assert agent.chat_history[-1]["content"] == page


@pytest.mark.parametrize("when", ["before_model", "after_model", "before_tool", "after_tool"])
def test_a_run_is_kept_when_a_hook_assigns_the_history(chat, run, when):
    note = {"role": "system", "content": "Be kind."}

    def assign(*_):
        if note not in agent.chat_history:
            agent.chat_history = [note, *agent.chat_history]

    agent = chat.agent(calls(PING), says("OK"), tools=[ping], hooks=Hooks(**{when: assign}))
    run(agent, "Go")
    assert [e["content"] for e in agent.chat_history] == ["Be kind.", "Go", "", "pong", "OK"]


@pytest.mark.parametrize(("until", "kept"), [(wire.ToolCall, 0), (ToolResult, 3), (str, 3)])
def test_leaving_an_async_stream_keeps_what_ran_at_once(chat, until, kept):
    ran = []
    agent = chat.agent(calls(PING), says("OK"), tools=[("ping", "", lambda: ran.append(1))])

    async def main():
        events = agent.astream("Go")  # While it is held, nothing closes it.
        async for event in events:
            if isinstance(event, until):
                break
        assert len(agent.chat_history) == kept
        await events.aclose()

    asyncio.run(main())
    assert (len(agent.chat_history), len(ran)) == (kept, kept // 3)


def test_streams_that_overlap_keep_their_exchanges_in_one_piece(chat):
    agent = chat.agent(calls(PING), says("B"), says("A"), tools=[ping])
    first = agent.stream("a")
    next(event for event in first if isinstance(event, ToolResult))
    agent.run("b")
    list(first)
    assert [e["content"] for e in agent.chat_history] == ["a", "", "pong", "A", "b", "B"]


def test_a_correction_starts_no_exchange(chat):
    agent = chat.agent(*map(says, ["One", "1", "2"]), output_type=int, memory=Trim(keep=1))
    agent.run("First?")
    agent.save_memory("chat.json")
    agent.load_memory("chat.json")
    agent.run("Second?")
    assert chat.texts[0] == "First?"


def test_a_summary_is_asked_for_with_the_agents_extra_fields(chat):
    extra = {"seed": 7, "tool_choice": "auto", "response_format": {"type": "json_object"}}
    memory = Summarize(after=1, keep=0)
    replies = map(says, ["A", "B", "A summary", "C"])
    agent = chat.agent(*replies, tools=[ping], memory=memory, extra=extra, max_tokens=5)
    for text in "abc":
        agent.run(text)
    assert set(chat.bodies[2]) == {"model", "messages", "seed"}


@pytest.mark.parametrize(("max_tokens", "sent"), [(None, None), (4095, None), (4096, 4096)])
def test_a_summary_is_held_to_no_low_limit_and_to_no_form(speaking, max_tokens, sent):
    provider = speaking("responses")
    shape = {"format": {"type": "json_object"}, "a": 1, "b": 2}
    extra = {"text": shape, "output_config": shape, "metadata": {"format": "ours"}}
    extra |= {"tools": [{"type": "web_search"}], "parallel_tool_calls": False}
    options = {"name": "Ada", "extra": extra, "max_tokens": max_tokens}
    agent = provider.agent(says("A summary"), says("C"), memory=Summarize(1, 0), **options)
    agent.chat_history = [{"role": "user", "content": text} for text in "ab"]
    agent.run("c")
    asked = provider.bodies[0]
    assert asked.pop("max_output_tokens", None) == sent
    assert asked.keys() == {"model", "input", "store", "text", "output_config", "metadata"}
    assert asked["text"] == asked["output_config"] == {"a": 1, "b": 2}
    assert asked["metadata"] == {"format": "ours"}


def test_a_summary_that_was_cut_off_replaces_nothing(chat):
    agent = chat.agent(says("We", stop="truncated"), memory=Summarize(1, 0))
    agent.chat_history = before = [{"role": "user", "content": text} for text in "ab"]
    with pytest.raises(BadReply, match="cut off"):
        agent.run("c")
    assert agent.chat_history == before


def test_each_step_has_its_own_usage_even_after_a_summary(chat):
    summary, first, last = (wire.Usage(tokens, 0) for tokens in (1, 20, 300))
    replies = says("A summary", usage=summary), calls(PING, usage=first), says("OK", usage=last)
    agent = chat.agent(*replies, tools=[ping], memory=Summarize(1, 0))
    agent.chat_history = [{"role": "user", "content": text} for text in "ab"]
    result = agent.run("c")
    assert [step.usage.total_tokens for step in result.steps] == [20, 300]
    assert result.usage.total_tokens == 321


def test_runs_at_the_same_time_each_add_a_whole_exchange(chat):
    agent = chat.agent(says("OK"), says("OK"))

    async def both():
        await asyncio.gather(agent.arun("a"), agent.arun("b"))

    asyncio.run(both())
    assert [entry["role"] for entry in agent.chat_history] == ["user", "assistant"] * 2
