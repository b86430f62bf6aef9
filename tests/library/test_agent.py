import asyncio
import io
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
from anthropic import Anthropic
from openai import OpenAI
from py_agent import (
    Agent,
    BadReply,
    Result,
    SetupError,
    ToolCall,
    ToolResult,
    tool,
    track_usage,
    wire,
)
from py_agent.models.connection import connect
from pydantic import BaseModel

from tests.library.server import KEY, Raw, calls, says


@tool
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


ADD = ("add", {"a": 2, "b": 3})


def test_the_loop(provider, run):
    both = calls(ADD, ("add", {"a": 1, "b": 1}), text="Adding.")
    agent = provider.agent(both, says("5 and 2."), tools=[add])
    result = run(agent, "Add them")
    assert result.output == str(result) == "5 and 2."
    assert provider.results == ["5", "2"]
    assert [step.text for step in result.steps] == ["Adding.", "5 and 2."]
    assert [r.call_id for r in result.steps[0].tool_results] == [c.id for c in result.tool_calls]
    assert (result.usage.requests, result.usage.total_tokens) == (2, 220)
    assert [e["role"] for e in agent.chat_history] == [
        *("user", "assistant", "tool", "tool", "assistant")
    ]
    assert provider.headers[-1]["authorization"] == f"Bearer {KEY}"


def test_a_stream_yields_text_calls_results_and_the_result(provider):
    agent = provider.agent(calls(ADD), says("The sum of the two numbers is 5."), tools=[add])
    call, result, *pieces, last = agent.stream("Add")
    assert (type(call), type(result), type(last)) == (ToolCall, ToolResult, Result)
    assert len(pieces) > 1
    assert "".join(pieces) == last.output


def test_a_server_that_does_not_stream_still_gives_its_text(chat):
    whole = Raw(200, wire.write_reply("chat", says("All at once."), {"model": "m"}))
    assert list(chat.agent(whole).stream("Hi"))[:-1] == ["All at once."]


def test_who_the_agent_is_and_its_settings_reach_the_model(chat):
    agent = chat.agent(
        says("Hello."),
        name="Ada",
        role="a guide",
        goal="Plan trips",
        instructions=["Be brief.", "Use metric units."],
        temperature=0.2,
        max_tokens=50,
        extra={"seed": 7},
    )
    agent.run("Hi")
    assert chat.last.system == (
        "Your name: Ada\nYour role: a guide\nYour goal: Plan trips\n\n"
        "Instructions:\n- Be brief.\n- Use metric units."
    )
    assert {"temperature": 0.2, "max_tokens": 50, "seed": 7}.items() <= chat.bodies[0].items()
    assert KEY not in repr(agent)


def test_by_default_an_agent_adds_nothing_to_a_request_and_prints_nothing(chat, capsys):
    agent = chat.agent(says("Hello."), output_type=str)
    assert agent.run("Hi").output == "Hello."
    assert chat.bodies[0].keys() == {"model", "messages"}
    assert (chat.last.system, capsys.readouterr().out) == ("", "")
    assert (agent.max_iterations, chat.headers[0]["x-stainless-read-timeout"]) == (10, "600")


def test_the_system_prompt_has_only_what_was_given():
    assert Agent(goal="Plan", instructions="Be brief.").system_prompt == (
        "Your goal: Plan\n\nBe brief."
    )


def test_an_agent_is_made_by_keywords_and_equals_only_itself():
    first, second = (Agent(name="Ada", model="local:tiny") for _ in range(2))
    assert len({first, second}) == 2
    assert repr(first) == "Agent(name='Ada', model='local:tiny', pattern='toolcalling')"
    with pytest.raises(TypeError, match="positional"):
        Agent("Ada")


def test_a_model_that_refuses_temperature_is_not_sent_it(speaking):
    provider = speaking("messages")
    with pytest.warns(UserWarning, match="temperature"):
        provider.agent(says("Hello."), temperature=0).run("Hi")
    assert "temperature" not in provider.bodies[0]


@pytest.mark.parametrize(
    ("format", "max_tokens", "streamed"),
    [("messages", 21_000, False), ("messages", 21_001, True), ("chat", 32_000, False)],
)
def test_only_a_long_reply_from_anthropic_must_be_streamed(speaking, format, max_tokens, streamed):
    provider = speaking(format)
    provider.agent(says("A book."), max_tokens=max_tokens).run("Write")
    assert provider.last.stream is streamed


def test_a_long_reply_from_anthropic_is_streamed_unseen(speaking):
    provider = speaking("messages")
    agent = provider.agent(says("Final Answer: A book."), max_tokens=32_000, pattern="react")
    assert list(agent.stream("Write"))[:-1] == ["A book."]
    assert provider.bodies[0]["stream"] is True


def test_geminis_oddities(chat):
    signed = {"google": {"thought_signature": "abc"}}
    call = {"id": "", "function": {"name": "add", "arguments": '{"a": 2, "b": 3}'}}
    choice = {"delta": {"tool_calls": [call | {"extra_content": signed}]}, "finish_reason": "stop"}
    stream = Raw(200, f"data: {json.dumps({'choices': [choice]})}\n\n".encode())
    agent = chat.agent(stream, says("5"), says("Yes."), tools=[add])
    assert list(agent.stream("Add"))[-1].output == "5"
    agent.run("Sure?")
    assert chat.bodies[-1]["messages"][1]["tool_calls"][0]["extra_content"] == signed
    assert chat.results == ["5"]


def test_only_the_providers_own_key_is_sent(provider, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "another-secret")
    agent = provider.agent(says("Hello."))
    agent.api_key = f"key-for-{provider.format}"  # A new key, and so a new client.
    agent.run("Hi")
    assert "another-secret" not in str(provider.headers[0])


def test_verbose_prints_each_turn(chat, capsys):
    result = chat.agent(calls(ADD), says("It is 5."), tools=[add], verbose=True).run("Add")
    id = result.tool_calls[0].id
    assert capsys.readouterr().out.splitlines() == [
        "User: Add",
        f'Tool call [{id}]: add({{"a": 2, "b": 3}})',
        f"Tool result [{id}]: 5",
        "Answer: It is 5.",
    ]


@pytest.mark.parametrize(
    ("pattern", "reply", "label"),
    [
        ("toolcalling", calls(ADD, text="Adding."), "Model"),
        ("react", says('Adding.\nAction: add\nAction Input: {"a": 2, "b": 3}'), "Thought"),
    ],
)
def test_verbose_prints_a_stream_by_whole_turns(chat, capsys, pattern, reply, label):
    agent = chat.agent(reply, says("Final Answer: 5"), tools=[add], pattern=pattern, verbose=True)
    list(agent.stream("Add"))
    _, said, call, _, _ = capsys.readouterr().out.splitlines()
    assert (said, call[:9]) == (f"{label}: Adding.", "Tool call")


def test_a_stream_does_not_show_reasoning(chat):
    deltas = [{"reasoning": "Hm."}, {"content": "Five."}]
    events = [f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n" for delta in deltas]
    *pieces, result = chat.agent(Raw(200, "".join([*events, "data: [DONE]"]).encode())).stream("Go")
    assert (pieces, result.steps[0].thought) == (["Five."], "Hm.")


def test_mistakes_go_back_to_the_model(provider):
    def crash():
        raise KeyError("city")

    wrong = calls(("add", {"a": "two", "c": 1}), ("subtract", {}), ("crash", {}), ADD)
    result = provider.agent(wrong, says("Sorry."), tools=[add, crash]).run("Go")
    arguments, unknown, crashed, fine = provider.results
    assert all(
        part in arguments for part in ("a: Input should be", "b: Field required", "c: Extra")
    )
    assert "no tool named 'subtract'. The tools are: add, crash" in unknown
    assert "KeyError: 'city'" in crashed
    assert fine == "5"
    assert [r.is_error for r in result.steps[0].tool_results] == [True, True, True, False]


@pytest.mark.parametrize("format", ["chat", "responses"])  # Messages can carry only valid JSON.
@pytest.mark.parametrize("text", ['{"a": 2,', "[2, 3]", "[" * 100_000])
def test_bad_json_goes_back_to_the_model(speaking, format, text):
    provider = speaking(format)
    provider.agent(calls(("add", text)), says("Sorry."), tools=[add]).run("Go")
    assert provider.results[0].startswith("Error: Wrong arguments for add.")


def test_every_way_to_give_a_tool(provider):
    def plain(text: str):
        return {"echo": text}

    tools = [plain, ("Shout it", "Capitals.", lambda text: text.upper())]
    both = calls(("plain", {"text": "é"}), ("Shout_it", {"text": "hi"}))
    agent = provider.agent(both, says("Done."), tools=tools[1:])
    agent.tools.append(tools[0])
    result = agent.run("Go")
    assert [each.name for each in provider.last.tools] == ["Shout_it", "plain"]
    assert provider.results == ['{"echo":"é"}', "HI"]
    assert [call.name for call in result.tool_calls] == ["plain", "Shout it"]


def test_async_callers_run_async_tools_at_the_same_time(chat):
    barrier = asyncio.Barrier(2)

    async def meet(name: str):
        await asyncio.wait_for(barrier.wait(), 30)
        return name

    both = calls(("meet", {"name": "a"}), ADD, ("meet", {"name": "b"}))
    asyncio.run(chat.agent(both, says("Met."), tools=[meet, add]).arun("Go"))
    assert chat.results == ["a", "5", "b"]


def test_a_sync_run_keeps_one_loop_for_its_async_tools(chat):
    loops = []

    async def note():
        loops.append(asyncio.get_running_loop())

    chat.agent(calls(("note", {})), calls(("note", {})), says("Done."), tools=[note]).run("Go")
    assert loops[0] is loops[1]


def test_a_sync_run_takes_async_tools_inside_a_running_loop(chat):
    async def later():
        await asyncio.sleep(0)
        return "now"

    async def notebook_cell():
        chat.agent(calls(("later", {})), says("Done."), tools=[later]).run("Go")

    asyncio.run(notebook_cell())
    assert chat.results == ["now"]


def test_a_sync_run_uses_no_loop_and_no_thread(chat):
    def where():
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        return threading.current_thread().name

    chat.agent(calls(("where", {})), says("Done."), tools=[where]).run("Go")
    assert chat.results == [threading.current_thread().name]


def test_importing_and_defining_load_nothing_heavy():
    program = """
import sys
from py_agent import Agent, tool
from py_agent.tools import calculator, search, weather
Agent(tools=[calculator, search, weather, tool(len)])
print(*{"openai", "anthropic", "pydantic", "genai_prices", "httpx2", "asyncio"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(
    ("answer", "runs"), [(True, True), (False, False), ("no", False), (None, False)]
)
def test_only_true_approves(chat, answer, runs):
    sent = []
    send = tool(lambda to: sent.append(to), name="send", needs_approval=True)
    asked = []

    async def approve(call):
        asked.append(call.name)
        return answer

    both = calls(("send", {"to": "x"}), ADD)
    chat.agent(both, says("OK."), tools=[send, add], approve=approve).run("Go")
    assert (asked, bool(sent)) == (["send"], runs)
    assert ("did not approve" in chat.results[0]) is not runs


@pytest.mark.parametrize(("typed", "runs"), [(" Y \r\n", True), ("\n", False), ("", False)])
def test_approval_asks_in_the_terminal_by_default(chat, monkeypatch, capsys, typed, runs):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    send = tool(lambda to: "sent", name="send", needs_approval=True)
    chat.agent(calls(("send", '{"to": "\u202ex"}')), says("OK."), tools=[send]).run("Go")
    assert (chat.results == ["sent"]) is runs
    assert capsys.readouterr().out == 'Allow send({"to": "\\u202ex"})? [y/N] '


class City(BaseModel):
    name: str
    people: int


def test_typed_output_is_validated_and_corrected(provider):
    replies = says('{"name": "Oslo"}'), says('Here:\n```json\n{"name": "Oslo", "people": 7}\n```')
    agent = provider.agent(*replies, output_type=City)
    assert agent.run("Oslo?").output == City(name="Oslo", people=7)
    assert '"people"' in provider.last.system
    assert "people: Field required" in provider.texts[-1]
    assert [entry["role"] for entry in agent.chat_history] == ["user", "assistant"] * 2


def test_output_can_be_any_type(chat):
    @dataclass
    class Point:
        x: int

    assert chat.agent(says('[{"x": 1}]'), output_type=list[Point]).run("Go").output == [Point(1)]


def test_output_that_never_validates_is_an_error(chat):
    agent = chat.agent(*[says("Oslo is nice.")] * 3, output_type=City)
    with pytest.raises(BadReply, match="3 unusable replies") as caught:
        agent.run("Oslo?")
    assert (caught.value.kind, len(caught.value.steps), agent.chat_history) == ("invalid", 3, [])


def test_an_agent_is_another_agents_tool(provider, run):
    adder = provider.agent(name="adder", goal="Add numbers", tools=[add])
    task = ("adder", {"task": "Add 2 and 3"})
    replies = calls(task), calls(ADD), says("Five."), calls(task), says("Still five."), says("5")
    result = run(provider.agent(*replies, tools=[adder]), "Ask twice")
    assert provider.results == ["Five.", "Still five."]
    assert "Add numbers" in provider.last.tools[0].description
    assert len(wire.read_request(provider.format, provider.bodies[4]).messages) == 1
    assert (len(result.steps), result.usage.requests, adder.chat_history) == (3, 6, [])


def test_an_agents_tool_says_what_the_agent_is_for():
    agent = Agent(name="Ada", role="a guide", goal="Plan trips")
    named, given, bare = agent.as_tool(), agent.as_tool("guide", "Ask it."), Agent().as_tool()
    assert (named.name, named.description) == (
        "Ada",
        "Give a task to Ada and get its answer.\nIts role: a guide\nIts goal: Plan trips",
    )
    assert (given.name, given.description) == ("guide", "Ask it.")
    assert (bare.name, bare.description) == ("agent", "Give a task to an agent and get its answer.")


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({"pattern": "ReAct "}, "toolcalling"),
        ({"max_iterations": 0}, "above 0"),
        ({"max_cost": "1"}, "number"),
        ({"max_cost": float("nan")}, "number"),
        ({"tools": add}, "list"),
        ({"tools": ["add"]}, "not a tool"),
        ({"tools": [(len, "name", "text")]}, "in that order"),
        ({"memory": True}, "Trim"),
        ({"hooks": print}, "Hooks"),
        ({"api_key": "key"}, "name the provider"),
        ({"base_url": "http://127.0.0.1"}, "name the provider"),
    ],
)
def test_a_wrong_argument_is_named(options, hint):
    with pytest.raises((TypeError, ValueError), match=hint):
        Agent(**options)


def test_what_cannot_run_sends_nothing(chat):
    with pytest.raises(ValueError, match="empty"):
        chat.agent().run("  ")
    with pytest.raises(TypeError, match="a string, not a list"):
        chat.agent().run(["Hi"])
    with pytest.raises(ValueError, match="Two tools are named 'add'"):
        chat.agent(tools=[add, add]).run("Hi")
    with pytest.raises(SetupError, match=r"OPENAI_API_KEY.*practice"):
        Agent().run("Hi")
    assert chat.bodies == []


def test_the_provider_comes_from_a_dotenv_file(chat, monkeypatch, tmp_path):
    monkeypatch.delenv("PYTHON_DOTENV_DISABLED")
    settings = f"PY_AGENT_PROVIDER=gemini\r\nGOOGLE_API_KEY='abc'\r\nGEMINI_BASE_URL={chat.url}\r\n"
    (tmp_path / ".env").write_text(settings, encoding="utf-8-sig")
    monkeypatch.delattr(sys.modules["__main__"], "__file__", raising=False)
    chat.will(says("Hello."))
    assert Agent().run("Hi").output == "Hello."
    assert chat.headers[0]["authorization"] == "Bearer abc"


@pytest.mark.parametrize(
    ("format", "model"), [("chat", "gemini"), ("chat", "anthropic"), ("messages", "openrouter")]
)
def test_what_is_set_for_one_provider_reaches_no_other(speaking, monkeypatch, format, model):
    provider = speaking(format)
    custom = "X-Pass: secret\nAuthorization: Bearer secret\nX-Api-Key: secret\nContent-Type: secret"
    sdk = "ANTHROPIC" if format == "messages" else "OPENAI"
    monkeypatch.setenv(f"{sdk}_CUSTOM_HEADERS", custom)
    monkeypatch.setenv("OPENAI_ORG_ID", "secret")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "secret")
    settings = connect(model, format, base_url=provider.url, api_key="its-own")
    provider.will(says("Hello."))
    request = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}
    if format == "messages":
        Anthropic(**settings.client).messages.create(**request)
    else:
        OpenAI(**settings.client).chat.completions.create(**request)
    assert "secret" not in str(provider.headers[0]) and "its-own" in str(provider.headers[0])
    assert "its-own" not in str(settings.client)


def test_an_agent_sends_an_organisation_to_openai_alone(provider, run, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-ours")
    agent = provider.agent(says("Hello."))
    agent.api_key = "a-key-with-no-client-yet"
    run(agent, "Hi")
    assert ("org-ours" in str(provider.headers[0])) is (agent.model == "openai")


def test_tools_in_extra_join_the_agents_own(speaking):
    provider = speaking("responses")
    provider.agent(says("OK"), tools=[add], extra={"tools": [{"type": "web_search"}]}).run("Go")
    assert [each["type"] for each in provider.bodies[0]["tools"]] == ["function", "web_search"]


@pytest.mark.parametrize("name", ["model", "messages"])
def test_extra_cannot_replace_the_conversation_or_the_model(chat, name):
    with pytest.raises(ValueError, match=f"would replace the agent's own {name}"):
        chat.agent(extra={name: "other"}).run("Go")


def test_async_tools_share_one_loop_inside_a_running_loop_too(chat):
    loops = []

    async def note():
        loops.append(asyncio.get_running_loop())

    async def notebook_cell():
        for _ in range(2):
            chat.agent(calls(("note", {})), says("Done."), tools=[note]).run("Go")

    asyncio.run(notebook_cell())
    assert loops[0] is loops[1]


def test_a_sync_tool_can_call_an_agents_tool(chat, run):
    helper = chat.agent().as_tool()
    replies = calls(("shout", {})), says("five"), says("OK")
    run(chat.agent(*replies, tools=[("shout", "", lambda: helper("Add").upper())]), "Go")
    assert chat.results == ["FIVE"]


def test_track_usage_follows_its_own_threads_and_no_others(chat):
    def ask():
        chat.agent(says("OK")).run("Hi")

    go = threading.Event()
    stranger = threading.Thread(target=lambda: go.wait() and ask())
    stranger.start()
    with ThreadPoolExecutor(1) as older, ThreadPoolExecutor(1) as newer:
        older.submit(int).result()
        with track_usage() as usage:
            older.submit(ask).result()
            newer.submit(ask).result()
            own = threading.Thread(target=ask)
            own.start()
            own.join()
            go.set()
            stranger.join()
        newer.submit(ask).result()
    assert (usage.requests, len(chat.bodies)) == (3, 5)


def test_an_option_is_checked_when_it_is_changed():
    agent = Agent()
    with pytest.raises(ValueError, match="above 0"):
        agent.max_iterations = 0
    assert agent.max_iterations == 10
