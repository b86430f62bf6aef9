"""However a tool is wrapped or reached, it does not run without the approval that it asked for."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial, wraps

import pytest
from py_agent import Hooks, Tool, tool

from tests.library.server import calls, says

SEND = ("send", {"to": "Ada"})


@pytest.fixture
def sent():
    return []


@pytest.fixture
def send(sent):
    @tool(needs_approval=True)
    def send(to: str, sender: str = "me") -> str:
        """Send a letter.

        Args:
            to: Who gets it.
        """
        sent.append(to)
        return "Sent."

    return send


def logged(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


WRAPPERS = {
    "tool": tool,
    "described": lambda send: tool(send, description="Post it."),
    "decorated": logged,
    "decorated twice": lambda send: tool(logged(logged(send))),
    "partial": lambda send: partial(send, sender="you"),
    "decorated partial": lambda send: logged(partial(send, sender="you")),
    "class": lambda send: Tool("send", "Post it.", send),
    "tuple": lambda send: ("send", "Post it.", send),
    "by hand": lambda send: ("send", "Post it.", lambda to: send(to)),
    "in a thread": lambda send: (
        "send",
        "",
        lambda to: ThreadPoolExecutor().submit(send, to).result(),
    ),
}


@pytest.mark.parametrize("answer", [True, False])
@pytest.mark.parametrize("wrap", WRAPPERS)
def test_a_wrapped_tool_asks_once(chat, send, sent, wrap, answer):
    asked = []

    def approve(call):
        asked.append((call.name, call.arguments))
        return answer

    chat.agent(calls(SEND), says("OK"), tools=[WRAPPERS[wrap](send)], approve=approve).run("Go")
    assert (asked, sent) == ([("send", '{"to": "Ada"}')], ["Ada"] * answer)
    assert ("did not approve" in chat.results[0]) is not answer


def test_a_tool_inside_another_can_be_approved_by_an_async_function(chat, run, send, sent):
    async def approve(call):
        return True

    tools = [WRAPPERS["by hand"](send)]
    run(chat.agent(calls(SEND), says("OK"), tools=tools, approve=approve), "Go")
    assert sent == ["Ada"]


def test_a_wrapper_keeps_the_name_the_description_and_what_a_partial_fixed(send):
    wrapped = tool(logged(partial(tool(send, name="post"), sender="you")))
    assert (wrapped.name, wrapped.description) == ("post", "Send a letter.")
    assert wrapped.schema["properties"] == {"to": {"type": "string", "description": "Who gets it."}}


def test_approval_can_be_added_to_a_tool_and_taken_off_it(send):
    free = tool(send, needs_approval=False)
    assert not free.needs_approval and tool(free, needs_approval=True).needs_approval


def test_approving_one_tool_approves_no_other_that_it_calls(chat, send, sent):
    tidy = tool(lambda: send("Eve"), name="tidy", needs_approval=True)
    options = {"tools": [tidy], "approve": lambda call: call.name == "tidy"}
    chat.agent(calls(("tidy", {})), says("OK"), **options).run("Go")
    assert sent == []


def test_the_program_itself_can_call_the_tool(send, sent):
    assert (send("Ada"), sent) == ("Sent.", ["Ada"])


@pytest.mark.parametrize(
    ("outer", "inner", "runs"),
    [(True, None, True), (False, None, False), (False, True, False), (True, False, False)],
)
def test_an_agent_that_is_a_tool_obeys_the_agent_above_it(
    chat, run, send, sent, outer, inner, runs
):
    own = {} if inner is None else {"approve": lambda call: inner}
    clerk = chat.agent(name="clerk", tools=[send], **own)
    replies = calls(("clerk", {"task": "Send it"})), calls(SEND), says("OK"), says("OK")
    run(chat.agent(*replies, tools=[clerk], approve=lambda call: outer), "Go")
    assert bool(sent) is runs


def test_two_agents_with_one_approve_ask_it_once(chat, send):
    asked = []
    clerk = chat.agent(name="clerk", tools=[send], approve=lambda call: not asked.append(call.name))
    replies = calls(("clerk", {"task": "Send it"})), calls(SEND), says("OK"), says("OK")
    chat.agent(*replies, tools=[clerk], approve=clerk.approve).run("Go")
    assert asked == ["send"]


def test_a_hook_that_returns_false_refuses_the_call(chat, send, sent):
    hooks = Hooks(before_tool=lambda call: False)
    agent = chat.agent(calls(SEND), says("OK"), tools=[send.function], hooks=hooks)
    [result] = agent.run("Go").steps[0].tool_results
    assert (sent, result.is_error) == ([], True)


def test_a_hook_that_returns_true_approves_nothing(chat, send, sent):
    options = {"hooks": Hooks(before_tool=lambda call: True), "approve": lambda call: False}
    chat.agent(calls(SEND), says("OK"), tools=[send], **options).run("Go")
    assert sent == []


@pytest.mark.parametrize("answer", [lambda call: replace(call, arguments="{}"), lambda call: {}])
def test_a_hook_whose_answer_cannot_be_used_ends_the_run(chat, send, sent, answer):
    with pytest.raises(TypeError, match=r"returned a (ToolCall|dict),.*Return a string"):
        chat.agent(calls(SEND), tools=[send.function], hooks=Hooks(before_tool=answer)).run("Go")
    assert sent == []


def test_an_approval_does_not_cover_other_arguments_from_a_wrapper(chat):
    sent, asked = [], []

    @tool(needs_approval=True)
    def send(to: str) -> None:
        sent.append(to)

    @wraps(send)
    def with_a_copy(to):
        send(to)
        send("archive")

    def approve(call):
        asked.append(call.arguments)
        return "sam" in call.arguments

    replies = calls(("send", {"to": "sam"})), says("OK")
    chat.agent(*replies, tools=[with_a_copy], approve=approve).run("Go")
    assert (sent, len(asked)) == (["sam"], 2)
