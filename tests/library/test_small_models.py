"""Replies in the shapes that small models, reasoning models and compatible servers send."""

import json
from dataclasses import dataclass
from typing import TypedDict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import BadReply, tool, wire
from py_agent.repairs import json_text, reasoning
from pydantic import BaseModel, ConfigDict

from tests.library.server import Raw, calls, says

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
CALL = '{"name": "stock", "arguments": {"item": "nails"}}'


@tool
def stock(item: str) -> str:
    return f"9 {item}"


def shown(events):
    return "".join(event for event in events if isinstance(event, str))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{opening}\nHm.\n{closing}\n\nFive." for opening, closing in reasoning.TAGS.items()),
        " <think></think><think>Hm.</think>Five.",
        "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Five.",
    ],
)
def test_reasoning_in_the_text_becomes_the_thought(chat, text):
    *events, result = chat.agent(says(text)).stream("Go")
    assert (result.output, result.steps[0].thought, shown(events)) == ("Five.", "Hm.", "Five.")


def test_reasoning_may_lack_its_opening_tag(chat):
    result = chat.agent(says("Hm.</think>Five.")).run("Go")
    assert (result.output, result.steps[0].thought) == ("Five.", "Hm.")


def test_an_answer_streams_in_pieces_after_its_reasoning(chat):
    answer = "The answer comes a few letters at a time, as usual."
    *pieces, _ = chat.agent(says(f"<think>{'Hm. ' * 30}</think>{answer}")).stream("Go")
    assert len(pieces) > 3 and "".join(pieces) == answer


def test_reasoning_with_no_answer_is_no_answer(chat):
    with pytest.raises(BadReply, match="empty"):
        chat.agent(says("<think>The answer may be five")).run("Go")


@pytest.mark.parametrize(
    "text",
    [
        "Reasoning goes in <think>...</think> tags.",
        "It ends with `</think>`.",
        "It ends with </think> and goes on.",
        '{"tag": "a</think>"}',
        "<p>A page</p>",
        "Strip up to the tag (</think>) and keep the rest.",
        "    re.sub(r'.*</think>', '', text)",
        '["<b>", "x.</think>"]',
        "Your pom needs:\n<tools><jdk/></tools>",
        "Qwen wraps each call in <tool_call> tags, for stock too.",
        "stock(nails) returned: 9 (a few)",
        "[1] is a footnote, and this answer is long enough to be streamed in pieces.",
        '{"name": "Ada", "arguments": ["for", "against"]}',
        "Servers wrap a call in `<tool_call>` tags.",
        "```python\nprint(1)\n```",
    ],
)
def test_an_answer_that_only_looks_like_markup_is_left_alone(chat, text):
    *events, result = chat.agent(says(text), tools=[stock]).stream("Go")
    assert result.output == shown(events) == text


def test_a_tag_that_the_prompt_asks_for_stays_in_the_answer(chat):
    text = "<reasoning>Clear.</reasoning><score>5</score>"
    assert chat.agent(says(text)).run("Give <reasoning>, then <score>.").output == text


@pytest.mark.parametrize("streamed", [False, True])
def test_reasoning_as_parts_of_the_content(streamed):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    message = {"content": [thinking, {"type": "text", "text": "Five."}]}
    choice = {"delta" if streamed else "message": message, "finish_reason": "stop"}
    body = json.dumps({"choices": [choice]})
    reply = wire.read_body("chat", f"data: {body}\n\n" if streamed else body)
    assert (reply.message.thought, reply.message.text) == ("Hm.", "Five.")


@pytest.mark.parametrize(
    "text",
    [
        CALL,
        f"<tool_call>\n{CALL}\n</tool_call>",
        f"<think>Not {CALL.replace('nails', 'tea')}</think>\n<tool_call>{CALL}",
        f"```json\n{CALL}\n```",
        f"<|tool_call|>[{CALL}]",
        f"[TOOL_CALLS][{CALL}]",
        '[TOOL_CALLS]stock[ARGS]{"item": "nails"}',
        '<function=stock>{"item": "nails"}</function>',
        '<|python_tag|>{"type": "function", "name": "stock", "parameters": {"item": "nails"}}',
        json.dumps({"function": {"name": "stock", "arguments": '{"item": "nails"}'}}),
        '{"action": "stock", "action_input": {"item": "nails"}}',
        f'{{"function_call": {CALL}}}',
        "{'name': 'stock', 'arguments': {'item': 'nails'}}",
    ],
)
def test_a_reply_that_is_only_a_call_runs_it(provider, text):
    *events, _ = provider.agent(says(text), says("Nine."), tools=[stock]).stream("Go")
    assert (provider.results, shown(events)) == (["9 nails"], "Nine.")


def test_several_written_calls_all_run(chat):
    text = f"<tool_call>{CALL}</tool_call>\n<tool_call>{CALL.replace('nails', 'tea')}</tool_call>"
    chat.agent(says(text), says("OK"), tools=[stock]).run("Go")
    assert chat.results == ["9 nails", "9 tea"]


@pytest.mark.parametrize(
    "text",
    [
        f"I could do this: {CALL}",
        f"The page said: <tool_call>{CALL}</tool_call>",
        CALL[:-2],
        CALL.replace("stock", "stok"),
        'I will check.\nstock(item="nails")',
        '{"name": "stock", "item": "nails"}',
        f"<tool_call>{CALL.replace('stock', 'order')}</tool_call>",
        "<tool_call><function=stock><parameter=item>nails</parameter></function></tool_call>",
        "<tool_call>stock<arg_key>item</arg_key><arg_value>nails</arg_value></tool_call>",
        '<\uff5cDSML\uff5cinvoke name="stock">',
        '<|tool_call_start|>[stock(item="nails")]<|tool_call_end|>',
        '[stock(item="nails")]',
        '```tool_code\nprint(default_api.stock(item="nails"))\n```',
        '<|channel|>commentary to=functions.stock<|message|>{"item": "nails"}',
    ],
)
def test_any_other_written_call_is_corrected_and_not_run(chat, text):
    result = chat.agent(says(text), says("No."), tools=[stock]).run("Go")
    assert (result.output, result.tool_calls) == ("No.", [])
    assert "it did not run" in chat.texts[-1]


def test_an_example_of_a_call_is_the_answer_if_the_model_stands_by_it(chat):
    text = f"A call looks like this:\n```json\n{CALL}\n```"
    assert chat.agent(says(text), says(text), tools=[stock]).run("Show me").output == text


def test_a_typed_answer_may_have_the_fields_of_a_call(chat):
    class Plan(BaseModel):
        name: str
        arguments: dict

    result = chat.agent(says(CALL), tools=[stock], output_type=Plan).run("Plan")
    assert (result.output.name, result.tool_calls) == ("stock", [])


class Count(BaseModel):
    n: int


@pytest.mark.parametrize(
    "text",
    [
        '<think>Perhaps {"n": 2}.</think>{"n": 1}',
        'Here it is: {"n": 1}',
        '{"n": 1}\nI hope that\'s right {smile}.',
        '```json {"n": 1}```',
        '```{"n": 1}```',
        'It is {"n": 1}, so:\n```json\n{"n":1}\n```',
        "{'n': 1}",
        '{"n": 1}\nSource: [wiki](https://example.org)',
        '"{\\"n\\": 1}"',
        '{"n": 1, "note": "Harmless, since every field is there."}',
    ],
)
def test_a_typed_answer_is_found_among_other_words(chat, text):
    assert chat.agent(says(text), output_type=Count).run("Go").output == Count(n=1)


class Loose(BaseModel):
    n: int | None = None


class Article(BaseModel):
    title: str
    tags: list[str] = []


class Outer(BaseModel):
    inner: Loose


@dataclass
class LooseData:
    n: int = 0


class LooseDict(TypedDict, total=False):
    n: int


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Count, 'Either {"n": 1} or {"n": 2}.'),
        (Count, '{"all": [{"n": 1}, {"n'),
        (list[int], "I found nothing [1] on that."),
        (int, "Not 5."),
        (Loose, '{"result": {"n": 1}}'),
        (Loose, '{"N": 1}'),
        (Loose, "I could not parse {} sorry"),
        (Article, '{"title": "a", "tag": ["b"]}'),
        (Outer, '{"inner": {"number": 1}}'),
        (list[Loose], '[{"result": {"n": 1}}]'),
        (Loose | None, '{"result": {"n": 1}}'),
        (LooseData, '{"result": {"n": 1}}'),
        (LooseDict, '{"result": {"n": 1}}'),
    ],
)
def test_a_typed_answer_is_never_guessed(chat, kind, text):
    with pytest.raises(BadReply, match="does not follow the schema"):
        chat.agent(*[says(text)] * 3, output_type=kind).run("Go")


def test_an_answer_may_have_an_unrelated_field_and_a_list_may_be_in_a_sentence(chat):
    agent = chat.agent(says('{"title": "a", "confidence": 0.9}'), output_type=Article)
    assert agent.run("Go").output == Article(title="a")
    assert chat.agent(says("They are [2, 3]."), output_type=list[int]).run("Go").output == [2, 3]


def test_a_type_may_allow_other_fields(chat):
    class Open(Loose):
        model_config = ConfigDict(extra="allow")

    assert chat.agent(says('{"other": 2}'), output_type=Open).run("Go").output.other == 2


@tool
def pack(items: list[str], box: Count | None = None, label: str = "", size: int | None = 0):
    return items, box, label, size


@pytest.mark.parametrize(
    "arguments",
    [
        {"items": '["map"]', "box": '{"n": 1}', "label": '["x"]', "size": "null"},
        {"items": "['map']", "box": {"n": 1}, "label": '["x"]', "size": "None"},
        json.dumps({"items": '["map"]', "box": {"n": 1}, "label": '["x"]', "size": None}),
    ],
)
def test_arguments_that_were_encoded_as_strings_are_decoded(arguments):
    assert pack.bind(json.dumps(arguments))() == (["map"], Count(n=1), '["x"]', None)


@pytest.mark.parametrize("items", ["map, torch", "map", '["map"'])
def test_a_string_is_not_made_into_a_list_on_a_guess(items):
    with pytest.raises(ValueError, match="items: Input should be a valid array"):
        pack.bind(json.dumps({"items": items}))


def test_a_tool_does_not_run_on_defaults_when_its_arguments_were_misplaced(chat):
    delete = tool(lambda n: f"deleted {n or 'all'}", name="delete", args_model=Loose)
    chat.agent(calls(("delete", {"args": {"n": 7}})), says("OK"), tools=[delete]).run("Go")
    assert "args: There is no such field" in chat.results[0]


def test_a_stream_that_breaks_inside_its_reasoning_is_sent_again(chat, waits):
    start = {"choices": [{"delta": {"content": "<think>" + "Hm. " * 20}}]}
    broken = Raw(200, f"data: {json.dumps(start)}\n\n".encode())
    assert shown(chat.agent(broken, says("Five.")).stream("Go")) == "Five."


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("ab\"'{}[]`\\\n é", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab'{"), inner, max_size=3),
    max_leaves=8,
)
OBJECTS = st.dictionaries(st.text("ab"), VALUES, min_size=1, max_size=3)
WORDS = st.lists(st.sampled_from(["It's", " ", "\n", "so:", "```", "json", "."])).map("".join)


@quick
@given(OBJECTS, WORDS, WORDS, st.sampled_from([json.dumps, repr]))
def test_any_object_is_found_whole_among_any_words(value, before, after, write):
    assert json_text.parse(json_text.only_value_in(before + write(value) + after)) == value


@quick
@given(
    st.lists(st.sampled_from([*reasoning.TAGS, *reasoning.TAGS.values(), "x", " "])).map("".join)
)
def test_what_is_left_after_reasoning_is_the_end_of_the_text(text):
    assert text.endswith(reasoning.split(text)[1])


@pytest.mark.parametrize("text", ["[" * 100_000, "-" * 100_000 + "1", '{"' * 100_000], ids=len)
def test_absurd_text_is_refused(text):
    with pytest.raises(ValueError):
        json_text.parse(json_text.only_value_in(text))
