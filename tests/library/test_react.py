import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import Agent, BadReply, Tool, wire
from py_agent.react import model as react
from py_agent.react.parser import Action, Answer, Unreadable, parse
from py_agent.tools import calculator

from tests.library.server import calls, says

LOOK_UP = Tool("Web Search", "Look it up.", lambda query: f"{query}: 100")
INVENTED = "\nObservation: 999\nThought: I know.\nFinal Answer: 999"
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def test_the_real_tool_runs_and_the_invention_is_dropped(provider, run):
    agent = provider.agent(
        says("Thought: Look.\nAction: web_search\nAction Input: Oslo" + INVENTED),
        says('Thought: Double.\nAction: calculator\nAction Input: {"expression": "100*2"}'),
        says("Thought: Done.\nFinal Answer: 200"),
        tools=[LOOK_UP, calculator],
        pattern="react",
    )
    result = run(agent, "Double Oslo")
    assert result.output == agent.chat_history[-1]["content"] == "200"
    assert [step.thought for step in result.steps] == ["Look.", "Double.", "Done."]
    assert [call.name for call in result.tool_calls] == ["Web Search", "calculator"]
    assert provider.texts[2::2] == ["Observation: Oslo: 100", "Observation: 200"]
    assert "999" not in "".join(provider.texts) + str([step.text for step in result.steps])
    assert not {"stop", "stop_sequences", "tools", "temperature"} & set(provider.bodies[-1])
    assert "Web Search: Look it up." in provider.last.system


def test_a_stream_never_shows_an_invention(chat):
    replies = says("Action: Web Search\nAction Input: Oslo" + INVENTED), says("Final Answer: 100")
    events = chat.agent(*replies, tools=[LOOK_UP], pattern="react").stream("Oslo?")
    assert [event for event in events if isinstance(event, str)] == ["100"]


def test_it_recovers_from_unreadable_replies_and_unknown_tools(provider):
    replies = "It is 5.", "Action: Guess\nAction Input: x", INVENTED, "Final Answer: 5"
    agent = provider.agent(*map(says, replies), tools=[LOOK_UP], pattern="react")
    assert agent.run("Go").output == "5"
    assert "neither an action nor" in provider.texts[2]
    assert "The tools are: Web Search" in provider.texts[4]
    assert "observation yourself" in provider.texts[6]
    assert "999" not in "".join(provider.texts)
    assert [bool(e.get("fault")) for e in agent.chat_history[1::2]] == [True, False, True, False]


def test_it_gives_up_on_a_model_that_cannot_follow_the_form(chat):
    with pytest.raises(BadReply, match="neither an action"):
        chat.agent(*[says("Hm.")] * 3, pattern="react").run("Go")


def test_a_conversation_can_change_pattern(provider):
    agent = provider.agent(calls(("Web_Search", {"query": "a"})), says("A"), tools=[LOOK_UP])
    agent.run("a")
    agent.pattern = "react"
    provider.will(says("Action: Web Search[b]"), says("Final Answer: B"), says("C"))
    agent.run("b")
    assert provider.texts[1].startswith("Action: Web Search\nAction Input: {")
    assert provider.texts[2:4] == ["Observation: a: 100", "Final Answer: A"]
    agent.pattern = "toolcalling"
    agent.run("c")
    assert provider.results == ["a: 100", "b: 100"]


def test_typed_output(chat):
    agent = chat.agent(says("Final Answer: [1, 2]"), pattern="react", output_type=list[int])
    assert agent.run("Go").output == [1, 2]


def test_the_prompt_can_be_replaced():
    agent = Agent(pattern="react", tools=[LOOK_UP], react_prompt='{tool_names} {"a": 1} {tools}')
    assert agent.system_prompt.startswith('Web Search {"a": 1} Web Search: Look it up.')
    agent.react_prompt = "Think hard."
    assert "Look it up." in agent.system_prompt


@pytest.mark.parametrize(
    "reply",
    [
        "Action: Web Search\nAction Input: Oslo",
        'Thought: x\r\nAction: Web Search\r\nAction Input: "Oslo"\r\n',
        "**Thought:** x\n**Action:** `Web Search`\n**Action Input:** 'Oslo'",
        "**Action**: web-search\n**Action Input**: `Oslo`",
        "action 1: [Web Search]\naction input 1:\n  Oslo\n",
        "I will look. Action: Web Search Action Input: Oslo Observation: 999",
        'Action: Web Search\nAction Input: ```json\n{\n"query": "Oslo"\n}\n```\nIt has 999.',
        "Action: Web Search\nAction Input:\n```\nOslo\n```",
        '```\nAction: Web Search\nAction Input: {"query": "Oslo"}\nThat gives 999\n```',
        "Action: Web Search[Oslo]",
        "Action: Web Search\nAction Input: {'query': 'Oslo'}",
        "Action: order\nAction Input: 999\nno wait </think>\nAction: Web Search[Oslo]",
        "Thought: I have no Final Answer: yet.\nAction: Web Search\nAction Input: Oslo",
        'Action: Web Search(query="Oslo")',
        "<think>Action: order\nNo. Final Answer: 999</think>Action: Web Search\nAction Input: Oslo",
        "Action: order? No.\n</think>\nAction: Web Search\nAction Input: Oslo",
        'Action: Web Search("Oslo")',
        "Action: Web Search\nAction Input: Oslo\nAction: Web Search\nAction Input: 999",
    ],
)
@pytest.mark.parametrize("tail", ["", INVENTED])
def test_ways_to_write_an_action(reply, tail):
    message = react.read(wire.Message("assistant", reply + tail), [LOOK_UP])
    [call] = message.tool_calls
    assert (call.name, LOOK_UP.bind(call.arguments)()) == ("Web Search", "Oslo: 100")
    assert "999" not in react.write(message).text + message.fault


@pytest.mark.parametrize(
    "reply",
    [
        "Action: Web Search\nAction Input: DELETE FROM orders\nWHERE id = 7",
        "Action: Web Search\nAction Input: DELETE FROM orders\n\nWHERE id = 7\nObservation: ok",
        "Action: Web Search\nAction Input: DELETE FROM log WHERE text LIKE '% Observation: %'",
        "Action: Web Search\nAction Input: service: web\naction: restart",
        "Action: Web Search\nDELETE FROM orders WHERE id = 7",
        'Action: Web Search\nAction Input: {"query": "DELETE FROM orders"} WHERE id = 7',
        "Action: Web Search(DELETE FROM f(x)\nWHERE id = 7)",
        "Action: Web Search\nAction Input: ```\n# Readme\n```sh\nls\n```\nThe end\n```",
    ],
)
def test_an_input_that_could_end_in_two_places_is_not_run(reply):
    message = react.read(wire.Message("assistant", reply), [LOOK_UP])
    assert not message.tool_calls
    assert "as one JSON object" in message.fault


@pytest.mark.parametrize(
    ("written", "query"),
    [
        ("```sql\nDELETE FROM orders\nWHERE id = 7\n```", "DELETE FROM orders\nWHERE id = 7"),
        ("```\nservice: web\naction: restart\n```", "service: web\naction: restart"),
        ('```c++\nputs("```");\n```', 'puts("```");'),
        ("````\n```sh\nls\n```\n````", "```sh\nls\n```"),
        ('"new york" "pizza"', '"new york" "pizza"'),
        ('"python" #jobs', '"python" #jobs'),
        ("SELECT * FROM `orders`", "SELECT * FROM `orders`"),
        ('''"""One\nTwo"""''', "One\nTwo"),
    ],
)
def test_an_input_that_shows_where_it_ends_is_run_whole(written, query):
    reply = wire.Message("assistant", f"Action: Web Search\nAction Input: {written}{INVENTED}")
    [call] = react.read(reply, [LOOK_UP]).tool_calls
    assert json.loads(call.arguments) == {"query": query}


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Thought: x\nFinal Answer: Two\nlines", "Two\nlines"),
        ("**Final Answer:** 5", "5"),
        ("```\nFINAL ANSWER: 5\n```", "5"),
        ("Action: None\nAction Input: None\nFinal Answer: 5", "5"),
        ("Action: Final Answer\nAction Input: 5", "5"),
        ("Final Answer: The plan.\nAction: call the bank", "The plan.\nAction: call the bank"),
    ],
)
def test_ways_to_write_an_answer(reply, answer):
    assert parse(reply).text == answer


@pytest.mark.parametrize("broken", ['{"query": "Oslo', '{"query": 1', '{"a":' * 20_000], ids=len)
def test_broken_json_goes_back_without_what_was_made_up(chat, broken):
    reply = f'Action: Web Search\nAction Input: {broken}\nObservation: 999"}}}}'
    chat.agent(says(reply), says("Final Answer: No"), tools=[LOOK_UP], pattern="react").run("Go")
    assert "Invalid JSON" in chat.texts[-1]
    assert "999" not in chat.texts[-2]


def test_plain_input_takes_the_type_of_the_one_argument():
    def repeat(times: int, word: str = "a"): ...

    tools = [Tool("repeat", "", repeat), calculator]
    for name, expected in ("repeat", {"times": 3}), ("calculator", {"expression": "3"}):
        reply = wire.Message("assistant", f"Action: {name}\nAction Input: 3")
        assert json.loads(react.read(reply, tools).tool_calls[0].arguments) == expected


LABELS = ["Thought:", "Action:", "Action Input:", "Observation:", "Final Answer:"]
PIECES = st.sampled_from([*LABELS, "\n", "\r\n", " ", "**", "```", "{", "}", '"', "x", "[", ")"])
NOISE = st.lists(PIECES, max_size=14).map("".join)


@quick
@given(NOISE)
def test_any_reply_is_read_and_only_its_start_is_kept(reply):
    parsed = parse(reply)
    assert isinstance(parsed, Action | Answer | Unreadable)
    assert reply.strip().startswith(parsed.kept)


@quick
@given(st.dictionaries(st.text(max_size=4), NOISE, max_size=2), NOISE)
def test_json_input_survives_whatever_is_in_it_and_after_it(arguments, tail):
    action = f"Action: Web Search\nAction Input: {json.dumps(arguments)}"
    parsed = parse(f"{action}\n{tail}")
    assert (parsed.kept, json.loads(parsed.input)) == (action, arguments)
