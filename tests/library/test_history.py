"""`chat_history` is plain dicts, and whatever is in it becomes a conversation that can be sent."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import Agent, Message, ToolCall, ToolResult
from py_agent.memory.conversation import Conversation, Exchange, to_messages

from tests.library.server import calls, says

SYSTEM = {"role": "system", "content": "Be kind."}
HI = {"role": "user", "content": "Hi"}
CALL = {"role": "assistant", "content": "", "tool_calls": [{"id": "a", "name": "ping"}]}


def test_a_step_is_kept_as_plain_dicts(chat):
    reply = calls(("echo", {"text": "a"}), ("lost", {}))
    agent = chat.agent(reply, says("OK"), tools=[("echo", "", lambda text: text)])
    first, second = (call.id for call in agent.run("Hi").tool_calls)
    made = [
        {"id": first, "name": "echo", "arguments": '{"text": "a"}'},
        {"id": second, "name": "lost", "arguments": "{}"},
    ]
    error = "Error: There is no tool named 'lost'. The tools are: echo."
    assert agent.chat_history == [
        HI,
        {"role": "assistant", "content": "", "tool_calls": made},
        {"role": "tool", "content": "a", "tool_call_id": first},
        {"role": "tool", "content": error, "tool_call_id": second, "is_error": True},
        {"role": "assistant", "content": "OK"},
    ]


@pytest.mark.parametrize(
    "call",
    [
        {"id": "7", "type": "function", "function": {"name": "add", "arguments": '{"a": 1}'}},
        {"id": 7, "name": "add", "arguments": {"a": 1}},
    ],
)
def test_calls_can_be_written_as_other_libraries_write_them(call):
    said = {"role": " Assistant ", "content": None, "tool_calls": [call], "fault": "Wrong."}
    result = {"role": "tool", "tool_call_id": call["id"], "content": "No.", "is_error": True}
    assert to_messages([HI, said, result])[1:] == [
        Message("assistant", "", (ToolCall("7", "add", '{"a": 1}'),), fault="Wrong."),
        Message("tool", tool_results=(ToolResult("7", "add", "No.", is_error=True),)),
    ]


@pytest.mark.parametrize(
    ("entries", "roles"),
    [
        ([CALL], "user assistant tool"),
        ([SYSTEM, CALL], "system user assistant tool"),
        ([SYSTEM, HI, SYSTEM, CALL], "system user system assistant tool"),
        ([{"role": "assistant", "content": "Hello."}], "assistant"),
        ([HI, {"role": "assistant", "content": " \n"}], "user"),
        ([{"role": "tool", "content": "pong", "tool_call_id": "a"}, HI], "user"),
    ],
)
def test_what_a_provider_would_refuse_is_filled_in_or_left_out(entries, roles):
    assert [message.role for message in to_messages(entries)] == roles.split()


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("Hi", "TypeError"),
        ({"role": "human", "content": "Hi"}, "its role must be"),
        ({"role": None, "content": "Hi"}, "AttributeError"),
        ({"role": "user"}, "its content must be"),
        (CALL | {"content": ["Hi"]}, "its content must be"),
        ({"content": "Hi"}, "KeyError: 'role'"),
    ],
)
def test_a_malformed_history_is_refused_and_nothing_is_lost(entry, reason):
    agent = Agent()
    agent.chat_history = [HI]
    with pytest.raises(ValueError, match=rf"chat_history\[1\].*{reason}"):
        agent.chat_history = [HI, entry]
    assert agent.chat_history == [HI]


@pytest.mark.parametrize("history", ["", {}, None])
def test_a_history_must_be_a_list(history):
    with pytest.raises(TypeError, match="must be a list"):
        Agent().chat_history = history


IDS = st.sampled_from(["a", "b", "c"])
TEXT = st.text(max_size=3)
CALLS = st.lists(IDS, unique=True).map(lambda ids: [{"id": id, "name": "ping"} for id in ids])
ENTRY = st.one_of(
    st.fixed_dictionaries({"role": st.just("user"), "content": TEXT}),
    st.fixed_dictionaries({"role": st.just("assistant"), "content": TEXT, "tool_calls": CALLS}),
    st.fixed_dictionaries({"role": st.just("tool"), "content": TEXT, "tool_call_id": IDS}),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(ENTRY, max_size=6))
def test_any_history_has_each_call_paired_and_survives_a_round_trip(entries):
    messages = to_messages(entries)
    for message, following in zip(messages, [*messages[1:], Message("user")], strict=False):
        assert [c.id for c in message.tool_calls] == [r.call_id for r in following.tool_results]
    again = Conversation()
    Exchange(messages, 0, 0, is_answered=True).save_to(again)
    assert again.messages() == messages
