"""`py_agent.testing`, used as its manual shows."""

import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import anthropic
import httpx2
import pytest
from py_agent import Agent
from py_agent.errors import AgentError
from py_agent.testing import ScriptedModel, call, error, refusal, serve, truncated

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "testing.md").read_text("utf-8")


def double(n: int) -> int:
    """Double a number."""
    return 2 * n


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_script_needs_no_socket_in_the_browser(provider, monkeypatch):
    monkeypatch.setattr("py_agent.testing.scripted_model.HAS_SOCKETS", False)
    agent = Agent(model=provider, tools=[double])
    other = httpx2.Client(transport=httpx2.MockTransport(lambda _: httpx2.Response(418)))
    with ScriptedModel(call("double", n=4), "Eight.", "Bye.") as model, other:
        assert agent.run("Double 4").output == "Eight."
        assert asyncio.run(agent.arun("Thanks")).output == "Bye."
        assert other.get("https://other.invalid/").status_code == 418
    assert model.url == "https://scripted.invalid/v1"
    assert model.results[0].content == "8"


def test_the_manuals_examples_pass():
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), names)
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


@pytest.mark.parametrize("pattern", ["toolcalling", "react"])
@pytest.mark.parametrize("name", [None, "openai", "anthropic", "gemini", "local"])
def test_any_agent_is_scripted_and_the_environment_restored(name, pattern):
    before = dict(os.environ)
    with ScriptedModel(call("double", n=4), "Done") as model:
        assert Agent(model=name, tools=[double], pattern=pattern).run("Go").output == "Done"
    assert model.calls == [call("double", n=4)]
    assert [result.content for result in model.results] == ["8"]
    assert dict(os.environ) == before


def test_a_plain_sdk_client_is_scripted_too():
    with ScriptedModel("Hi"), anthropic.Anthropic() as client:
        said = [{"role": "user", "content": "Hello"}]
        assert (
            client.messages.create(model="m", max_tokens=9, messages=said).content[0].text == "Hi"
        )


def test_assertions_fail_with_what_happened():
    with ScriptedModel(call("double", n=4), "Done", "Spare") as model:
        Agent(tools=[double]).run("Go")
    with pytest.raises(AssertionError, match=r"calls were \[call\('double', n=4\)\]"):
        model.assert_called("double", n=5)
    with pytest.raises(AssertionError, match="Expected no call"):
        model.assert_not_called("double")
    with pytest.raises(AssertionError, match="Only 2 of"):
        model.assert_finished()
    with pytest.raises(AssertionError, match="only 1"), ScriptedModel(call("double", n=4)):
        Agent(tools=[double]).run("Go")


@pytest.mark.parametrize("pattern", ["toolcalling", "react"])
@pytest.mark.parametrize("tools", [[], [double]])
def test_a_tool_that_does_not_exist_was_not_called(tools, pattern):
    with ScriptedModel(call("triple", n=4), call("double", n=4), "Done") as model:
        Agent(tools=tools, pattern=pattern).run("Go")
    with pytest.raises(AssertionError, match="offered no such tool"):
        model.assert_called("triple", n=4)
    if tools:
        model.assert_called("double", n=4)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [(error(401), "bad_key"), (refusal(), "refused"), (truncated("So"), "truncated")],
)
def test_failures(reply, kind):
    with ScriptedModel(reply), pytest.raises(AgentError) as raised:
        Agent().run("Go")
    assert raised.value.kind == kind


def test_cors_is_off_unless_asked_for():
    with serve() as server:
        assert "access-control-allow-origin" not in httpx2.options(f"{server.url}/models").headers


def test_the_command_serves_with_narrow_cors():
    command = [sys.executable, "-m", "py_agent.testing", "--cors"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            headers = httpx2.options(f"{url}/chat/completions", trust_env=False).headers
        finally:
            process.terminate()
    assert headers["access-control-allow-headers"] == "authorization, content-type"


def test_results_include_those_of_an_agent_inside_a_tool():
    def inner_tool() -> str:
        return "deep"

    def nest() -> str:
        return Agent(tools=[inner_tool]).run("Go on").output

    with ScriptedModel(call("nest"), call("inner_tool"), "inner", "outer") as model:
        Agent(tools=[nest]).run("Go")
    assert [result.content for result in model.results] == ["deep", "inner"]
