"""The loop in `agent.py` is the real one, and it is all that a reader must follow."""

import sys
import traceback
from pathlib import Path

import py_agent
import pytest
from py_agent import agent as agent_module
from py_agent import wire

from tests.library.server import calls, says

LIBRARY = Path(py_agent.__file__).parent


def test_what_the_loop_appends_is_what_is_sent_saved_and_reported(chat, run, monkeypatch):
    real = agent_module.loop

    def loop(messages, *others):
        messages.append(wire.Message("user", "And be brief."))
        return real(messages, *others)

    monkeypatch.setattr(agent_module, "loop", loop)
    agent = chat.agent(calls(("ping", {})), says("OK"), tools=[("ping", "", lambda: "pong")])
    run(agent, "Go")
    assert (chat.texts, chat.results) == (["Go", "And be brief.", "", ""], ["pong"])
    assert [e["content"] for e in agent.chat_history] == ["Go", "And be brief.", "", "pong", "OK"]


@pytest.mark.parametrize("count", [1, 2])
def test_the_loop_is_in_a_traceback_from_a_tool(chat, run, count):
    def where():
        return " ".join(frame.name for frame in traceback.extract_stack())

    run(chat.agent(calls(*[("where", {})] * count), says("OK"), tools=[where]), "Go")
    assert all(" _run loop " in stack for stack in chat.results)


def test_a_plain_run_goes_through_at_most_15_files(provider):
    def stock(item: str) -> dict:
        """Count what is in stock.

        Args:
            item: What to count.
        """
        return {item: 3}

    agent = provider.agent(calls(("stock", {"item": "tea"})), says("Three."), tools=[stock])
    files = set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        agent.run("How much tea?")
    finally:
        sys.setprofile(None)
    ours = {Path(file) for file in files if Path(file).is_relative_to(LIBRARY)}
    assert LIBRARY / "agent.py" in ours
    assert len(ours) <= 15, sorted(ours)


def test_the_loop_ends_at_its_limit_and_says_which(chat):
    agent = chat.agent(*[calls(("ping", {}))] * 2, max_iterations=2)
    with pytest.raises(py_agent.LimitReached, match="max_iterations=2 steps"):
        agent.run("Go")
