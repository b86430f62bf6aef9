"""The grader, on programs that go wrong in every way that a learner's can."""

from textwrap import dedent

import pytest

from py_agent_site.checks.attempts import grade_programs
from py_agent_site.course.programs import File, Program

CHECKS = """
from grading import scenario

played = []

def ask(program, word):
    played.append(word)
    assert played == [word]
    run = program.run(f"The word is {word}.", files={"data.py": f"WORD = {word!r}"})
    run.expect_steps(1)
    run.expect_printed(word)

@scenario("First")
def first(program):
    ask(program, "apple")

@scenario("Second")
def second(program):
    ask(program, "pear")
"""

ASK = "from py_agent import Agent\nprint(Agent().run('Which word?'))\n"
HELLO = "model='m', messages=[{'role': 'user', 'content': 'Hi'}]"

PASSING = {
    "plain": ASK,
    "byte order mark and CRLF": "\ufeff" + ASK.replace("\n", "\r\n"),
    "a second question": ASK + ASK,
    "exit": ASK + "raise SystemExit(0)",
    "long sleep": "import time\ntime.sleep(3600)\n" + ASK,
    "a named provider and key": ASK.replace("Agent()", "Agent(model='gemini', api_key='real')"),
    "a base URL": f"""
        from openai import OpenAI
        client = OpenAI(base_url="https://example.invalid/v1", api_key="real")
        print(client.chat.completions.create({HELLO}).choices[0].message.content)
    """,
    "responses": """
        import openai
        print(openai.OpenAI().responses.create(model="m", input="Hi").output_text)
    """,
    "asyncio.run": """
        import asyncio, py_agent
        print(asyncio.run(py_agent.Agent().arun("Hi")))
    """,
    "top-level await": "import py_agent\nprint(await py_agent.Agent().arun('Hi'))",
    "logging": """
        import logging, py_agent
        logging.basicConfig()
        logging.warning(py_agent.Agent().run("Hi"))
    """,
    "no state is carried over": """
        import builtins, json, os, pathlib, sys
        import data, helper
        from py_agent import Agent

        file = pathlib.Path("note.txt")
        assert not (file.exists() or helper.seen or "SEEN" in os.environ or "seen" in sys.path)
        assert not (hasattr(builtins, "seen") or hasattr(json, "seen"))
        answer = Agent().run("Which word?").output
        assert data.WORD in answer
        print(answer)
        file.touch()
        helper.seen = builtins.seen = json.seen = os.environ["SEEN"] = "yes"
        sys.path.append("seen")
        json.loads = json.dumps = sys.stdout = None
        os.chdir("..")
    """,
}

FAILING = {
    "printing the answers": ("print('apple pear')", "It sent none.", 0),
    "syntax": ("x = 1\nif x print(x)", "SyntaxError: invalid syntax", 2),
    "typo": ("value = 1\nprint(valeu)", "NameError: name 'valeu' is not defined", 2),
    "crash in a library": ("import json\njson.loads('{')", "JSONDecodeError: Expecting", 2),
    "input": ("name = input('Name? ')", "It called input()", 1),
    "endless loop": ("x = 0\nwhile True: x += 1", "a loop that never ends", 2),
    "endless printing": ("while True: print('x' * 99)", "It printed 200,000 characters", 1),
    "endless asking": (
        "from py_agent import Agent\nwhile True: Agent().run('Hi')",
        "50 requests",
        2,
    ),
    "an error inside a group": (
        "try: 1 / 0\nexcept Exception as error: raise ExceptionGroup('tasks', [error])",
        "ZeroDivisionError",
        1,
    ),
    "a package that is not there": ("import os\nimport no_such_package", "No module named", 2),
    "recursion": ("def f(): f()\nf()", "RecursionError", 1),
    "exit with an error": ("import sys\nsys.exit('Gave up')", "SystemExit: Gave up", 2),
    "a web request that is caught": (
        "import httpx2\ntry: httpx2.get('https://example.invalid')\nexcept: pass\n" + ASK,
        "It asked example.invalid",
        0,
    ),
    "a socket": (
        "import socket\nsocket.getaddrinfo('example.invalid', 80)",
        "A check has no network",
        2,
    ),
    "a malformed request": (
        "import openai\nopenai.OpenAI().chat.completions.create(model='m', messages=[])",
        "Request 1 was refused with status 400",
        2,
    ),
}


def program(code):
    return Program("main.py", (File("main.py", dedent(code)), File("helper.py", "seen = ''")))


@pytest.fixture(scope="module")
def verdicts():
    codes = PASSING | {name: code for name, (code, _, _) in FAILING.items()}
    graded = grade_programs([program(code) for code in codes.values()], CHECKS)
    return dict(zip(codes, graded, strict=True))


@pytest.mark.parametrize("name", PASSING)
def test_a_correct_program_passes(name, verdicts):
    assert [(r["passed"], r["happened"]) for r in verdicts[name]] == [(True, "")] * 2


@pytest.mark.parametrize("name", FAILING)
def test_a_failure_says_what_happened_and_where(name, verdicts):
    _, words, line = FAILING[name]
    assert len(verdicts[name]) == 2
    for result in verdicts[name]:
        assert not result["passed"] and not result["broken"] and result["expected"]
        assert words in result["happened"]
        assert result["line"] == line


def test_a_program_that_ends_python_does_not_hide_the_next():
    checks = "from grading import *\n@scenario('Any')\ndef any(program): program.run()"
    ended, passed = grade_programs([program("import os\nos._exit(0)"), program("")], checks)
    assert "ended Python itself" in ended
    assert passed[0]["passed"]


def test_a_program_that_the_grader_cannot_stop_runs_out_of_time():
    checks = "from grading import *\n@scenario('Any')\ndef any(program): program.run()"
    stuck = program("import threading\nthreading.Event().wait()")
    assert grade_programs([stuck], checks, time_limit=2) == ["ran for more than 2 seconds."]


def test_the_clock_starts_again_at_a_late_import_but_not_when_it_is_tried_again():
    checks = dedent("""
        from unittest.mock import patch
        from grading import scenario

        @scenario("Late")
        def late(program):
            program.run()
            for restarts in (1, 0):
                with patch("faulthandler.dump_traceback_later") as restart:
                    program.run(then=lambda main: main.load())
                assert restart.call_count == restarts
    """)
    code = """
        def load():
            try: import no_such_package
            except ImportError: pass
    """
    [[result]] = grade_programs([program(code)], checks)
    assert result["passed"], result


def test_replies_can_be_kept_for_a_function_whose_exception_is_then_seen():
    checks = dedent("""
        from grading import scenario

        @scenario("Kept")
        def kept(program):
            ask = lambda main: main.ask("Second?")
            run = program.run("apple", then=ask, replies_for_then=True, may_fail=True)
            assert [request.messages[-1].text for request in run.requests] == ["Second?"]
            assert run.output == ""
            assert isinstance(run.exception, LookupError) and run.error == "KeyError: 'apple'"
    """)
    code = """
        from py_agent import Agent

        def ask(question):
            raise KeyError(Agent().run(question).output)

        print(Agent().run("First?"))
    """
    [[result]] = grade_programs([program(code)], checks)
    assert result["passed"], result
