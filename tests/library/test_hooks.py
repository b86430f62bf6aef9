"""Hooks see each request and each tool call, and can set a tool's result."""

from dataclasses import replace

import pytest
from py_agent import Hooks, ToolResult

from tests.library.server import calls, says


def ping():
    return "pong"


def results_with(chat, hooks, name="ping"):
    agent = chat.agent(calls((name, {})), says("OK"), tools=[ping], hooks=hooks)
    return [(r.content, r.is_error) for r in agent.run("Go").steps[0].tool_results]


def test_each_hook_is_called_in_its_turn(chat, run):
    seen = []

    async def after_tool(call, result):
        seen.append(f"result {result.content}")
        return "bong"

    hooks = Hooks(
        before_model=lambda messages: seen.append(f"send {len(messages)}"),
        after_model=lambda reply: seen.append(reply.stop),
        before_tool=lambda call: seen.append(call.name),
        after_tool=after_tool,
    )
    run(chat.agent(calls(("ping", {})), says("OK"), tools=[ping], hooks=hooks), "Go")
    assert seen == ["send 1", "tool_calls", "ping", "result pong", "send 3", "end"]
    assert chat.results == ["bong"]


@pytest.mark.parametrize("when", ["before_model", "after_model", "before_tool", "after_tool"])
def test_several_hooks_are_called_in_their_order(chat, when):
    seen = []
    first, second = (Hooks(**{when: lambda *_, n=n: seen.append(n)}) for n in (1, 2))
    assert results_with(chat, [first, Hooks(), second]) == [("pong", False)]
    assert seen[:2] == [1, 2]


@pytest.mark.parametrize("when", ["before_tool", "after_tool"])
@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (lambda call: "Not today.", ("Not today.", False)),
        (lambda call: ToolResult("", "", "No.", is_error=True), ("No.", True)),
        (lambda call: ToolResult("", "", "caf\udce9"), ("caf?", False)),
        (lambda call: call, ("pong", False)),
    ],
)
def test_a_tool_hook_can_set_the_result(chat, when, answer, result):
    assert results_with(chat, Hooks(**{when: lambda call, *_: answer(call)})) == [result]


def test_an_error_stays_one_unless_a_hook_says_otherwise(chat):
    reworded = Hooks(after_tool=lambda call, result: "Try ping.")
    forgiven = Hooks(after_tool=lambda call, result: replace(result, is_error=False))
    assert results_with(chat, reworded, "pong") == [("Try ping.", True)]
    assert results_with(chat, [reworded, forgiven], "pong") == [("Try ping.", False)]
