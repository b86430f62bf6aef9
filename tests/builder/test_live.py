"""`check --live`, against a mock that stands where the provider would."""

import os

import pytest
from py_agent.models.connection import connect

from py_agent_site.checks.meter import Meter
from py_agent_site.cli import main
from tests.browser.mock_provider import MockProvider, json_answer, stopped_server
from tests.course_folder import cell

KEY = "the-authors-own-key"
POST = """
import json, os, urllib.request
def post():
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    body = {"model": os.environ["OPENAI_MODEL"], "messages": [{"role": "user", "content": "Hi"}]}
    try:
        print(urllib.request.urlopen(url, json.dumps(body).encode()).status)
    except urllib.error.HTTPError as error:
        raise SystemExit(error.read().decode())
"""


@pytest.fixture
def mock(monkeypatch, tmp_path):
    provider = MockProvider()
    monkeypatch.chdir(tmp_path)
    with provider.on_loopback() as origin:
        for name in ("GEMINI", "ANTHROPIC"):
            monkeypatch.setenv(f"{name}_BASE_URL", f"{origin}/v1")
            monkeypatch.setenv(f"{name}_API_KEY", KEY)
        yield provider


@pytest.fixture
def check(course, capsys):
    def check(programs, *options):
        for name, code in programs.items():
            course.write(f"examples/{name}", code)
        course.lesson("".join(map(cell, programs)))
        with pytest.raises(SystemExit) as ended:
            main(["check", str(course.folder), "--live", *options])
        printed = capsys.readouterr().out
        assert KEY not in printed
        return ended.value.code, printed

    return check


def costing(dollars):
    message = {"role": "assistant", "content": "Hello"}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "cost": dollars}
    return json_answer(
        200, {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}
    )


def test_examples_run_on_the_key_and_never_see_it(mock, check):
    programs = {
        "agent.py": "import os\nfrom py_agent import Agent\nAgent().run('Hi')\nprint(os.environ)",
        "claude.py": "import anthropic",
        "wrong.py": "print('so far')\n1 / 0",
    }
    code, printed = check(programs, "Gemini")
    assert [(post.key, post.path) for post in mock.posts] == [(KEY, "/v1/chat/completions")]
    assert "wrong.py:2: It fails here." in printed
    assert "Examples: 1 ran, 1 skipped, 1 failed." in printed
    assert code == 1


def test_a_plain_anthropic_client(mock, check):
    program = """import os, anthropic
ask = dict(max_tokens=99, messages=[{"role": "user", "content": "Hi"}])
with anthropic.Anthropic().messages.stream(model=os.environ["ANTHROPIC_MODEL"], **ask) as stream:
    print(stream.get_final_message().role)
"""
    code, printed = check({"a.py": program}, "anthropic")
    assert (code, "| assistant" in printed, "unknown price" in printed) == (0, True, False)
    assert [(post.key, post.path) for post in mock.posts] == [(KEY, "/v1/messages")]


@pytest.mark.parametrize(
    ("reply", "options", "sent", "words"),
    [
        (costing(0.2), [], 3, "The budget of $0.5 is spent"),
        (costing(0.2), ["--budget", "$0.1"], 1, "costing $0.2000"),
        (costing(None), [], 1, "no known price"),
        (costing(None), ["--requests", "4"], 4, "4 requests have been sent"),
        (json_answer(401, {"error": {"message": f"Bad key {KEY}"}}), [], 1, "did not accept"),
    ],
)
def test_an_endless_program_is_stopped(mock, check, reply, options, sent, words):
    mock.rule = lambda request: reply
    programs = {"a.py": f"{POST}while True: post()", "b.py": f"{POST}post()"}
    code, printed = check(programs, "gemini:a-model-with-no-price", *options)
    assert (code, len(mock.posts)) == (1, sent)
    assert words in printed
    assert "1 cut short, 1 not run" in printed


def test_a_per_minute_limit_is_waited_out(mock, check):
    mock.queue.append(json_answer(429, {"error": {"message": "Slow down."}}, {"retry-after": "0"}))
    code, printed = check({"a.py": f"{POST}post()"}, "gemini")
    assert (code, len(mock.posts), "Waiting 1 s" in printed) == (0, 2, True)


def test_the_courses_own_server_is_the_one_checked(course, check):
    with stopped_server() as origin:
        course.settings(f'server = "{origin}"', 'model = "qwen3"')
        code, printed = check({"a.py": f"{POST}post()"}, "local")
    assert (code, f"{origin}/v1 did not answer" in printed) == (1, True)


def test_a_key_in_the_courses_env_file_goes_to_the_server_named_beside_it(course, check, mock):
    course.write(".env", f"LOCAL_BASE_URL={os.environ['GEMINI_BASE_URL']}\nLOCAL_API_KEY={KEY}")
    with stopped_server() as origin:
        course.settings(f'server = "{origin}"', 'model = "qwen3"')
        code, _ = check({"a.py": f"{POST}post()"}, "local")
    assert (code, [post.key for post in mock.posts]) == (0, [KEY])


def test_a_request_without_the_secret_prefix_is_not_sent(mock):
    meter = Meter(connect("gemini"), 1, None)
    for path in ("chat/completions", "/v1/chat/completions"):
        assert meter.respond("POST", path, b"{}").status == 400
    assert mock.seen == []
