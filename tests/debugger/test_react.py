"""ReAct text as the trace's parts, and as the learner's replies."""

import openai
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import react, tool
from py_agent.react.prompt import fill_in
from py_agent.wire import Message, Request

PROMPT = """\
You have these tools:
search: Look things up.

Thought: think
Action: one of [search]
Action Input: the input
Observation: the result
Final Answer: the answer

Question: How big is Oslo?
Thought:"""


def brief(parts):
    return [(part["kind"], part["text"]) for part in parts]


def test_a_prompt_that_grows_is_read_as_calls_and_results(runner):
    parts_of, said = runner.trace_parts.parts_of, " Look.\nAction: search\nAction Input: Oslo"
    (opening,) = parts_of([Message("user", PROMPT)])
    parts = parts_of([Message("user", f"{PROMPT}{said}\nObservation: Big.\nVery.\nThought:")])
    assert parts[0] == opening
    expected = [("thought", "Look."), ("tool_call", "Oslo"), ("tool_result", "Big.\nVery.")]
    assert brief(parts[1:]) == expected
    assert parts[-1]["id"] == parts_of([Message("assistant", said)])[-1]["id"]


def test_only_the_program_can_observe(runner):
    invents = Message("assistant", "Action: now\nAction Input:\nObservation: 99")
    parts = runner.trace_parts.parts_of([invents, Message("user", "**Observation:** noon")])
    assert brief(parts) == [("tool_call", ""), ("tool_result", "noon")]


def test_ordinary_text_is_left_alone(runner):
    messages = [Message("assistant", "Action: phone them"), Message("user", "Observation: hm")]
    assert brief(runner.trace_parts.parts_of(messages)) == [(m.role, m.text) for m in messages]


LINES = ["Thought:", "Action: f", "Action Input: x", "Observation: y", "Final Answer: z", "w", ""]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(LINES), min_size=1).map("\n".join))
def test_every_result_follows_its_call(runner, text):
    parts = runner.trace_parts.parts_of(
        [Message(role, text) for role in ("user", "assistant", "user")]
    )
    for at, part in enumerate(parts):
        if part["kind"] == "tool_result":
            assert (parts[at - 1]["kind"], parts[at - 1]["id"]) == ("tool_call", part["id"])


def test_tools_are_read_from_the_prompt(runner):
    @tool
    def add(a: int, b: int) -> int:
        """Add two numbers."""
        return a + b

    (ours,) = runner.trace_parts.react_tools(Request("any", [], fill_in(react.PROMPT, [add])))
    assert (ours.name, ours.parameters) == ("add", add.schema)
    (plain,) = runner.trace_parts.react_tools(Request("any", [Message("user", PROMPT)]))
    assert (plain.name, plain.parameters) == ("search", {})
    assert runner.trace_parts.react_tools(Request("any", [Message("user", "Hello")])) is None


def test_the_learners_replies_are_written_in_the_protocol(debug):
    async def program(http):
        create = openai.AsyncOpenAI(api_key="none", http_client=http).responses.create
        return [(await create(model="any", input=PROMPT)).output_text for _ in range(3)]

    search = {"name": "search", "arguments": "Oslo"}
    moves = [
        {"type": "write", "thought": "Look.", "text": "", "calls": [search]},
        {"type": "write", "text": "Big.", "calls": []},
        {"type": "write", "text": "Gibberish", "calls": [], "verbatim": True},
    ]
    assert debug(program, moves).result == [
        "Thought: Look.\nAction: search\nAction Input: Oslo",
        "Final Answer: Big.",
        "Gibberish",
    ]
