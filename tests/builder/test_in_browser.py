"""`check` judges by the browser's Python, and that Python says when code needs a newer one."""

import sys
from pathlib import Path

import pytest

from py_agent_site.checks.in_browser import BrowserPython, faults_in_browser
from py_agent_site.commands.check import check_course
from py_agent_site.commands.new import new_course
from py_agent_site.course.loading import load_course
from scripts import newer_python
from tests.course_folder import cell

NEEDS = "needs Python 3.15, and the browser has Python 3.14."


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    new_course(folder)
    return BrowserPython(load_course(folder))


@pytest.fixture
def error_of(python):
    def error_of(code):
        return python.perform("program", {"main.py": code}, entry="main.py")[0]["message"]

    return error_of


@pytest.mark.parametrize(
    ("code", "feature"),
    [
        ("lazy import json", "A `lazy` import"),
        ("lazy from json import dumps", "A `lazy` import"),
        ("[*row for row in [[1]]]", "Unpacking with `*` or `**` in a comprehension"),
        ("{**row for row in [{}]}", "Unpacking with `*` or `**` in a comprehension"),
        ("match 1:\n    case +1: pass", "A `+` before a number in a pattern"),
        ("frozendict(a=1)", "`frozendict`"),
        ("from collections import Counter\nCounter() ^ Counter()", "`^` on a Counter"),
        ("import profiling", "`profiling`"),
        ("from typing import TypeForm", "`typing.TypeForm`"),
        ("import math\nmath.isnormal(1)", "`math.isnormal`"),
        ("bytearray().take_bytes()", "`bytearray.take_bytes`"),
        ("import base64\nbase64.b64encode(b'', padded=False)", "`b64encode(padded=...)`"),
        ("import typing\nclass A(typing.TypedDict, closed=True): ...", "`closed=` on a TypedDict"),
    ],
)
def test_code_for_a_newer_python_is_told_so(error_of, code, feature):
    assert error_of(code).endswith(f"\n{feature} {NEEDS}")


@pytest.mark.parametrize(
    "code", ["lazy = import", "frozen_dict()", "def b64encode(): ...\nb64encode(padded=False)"]
)
def test_an_ordinary_mistake_is_not_blamed_on_the_version(error_of, code):
    assert "3.15" not in error_of(code)


def test_the_page_is_told_of_an_sdk_that_loads_during_a_scenario(python):
    code = "from py_agent import Agent\nprint(Agent(model='anthropic').run('Hi'))"
    checks = "from grading import *\n@scenario('Any')\ndef any(program): program.run('Hello')"
    data = {"checks": checks, "mistakes": []}
    events = python.perform("grade", {"main.py": code}, entry="main.py", data=data)
    _, *imports, last = [event["data"] for event in events if event["type"] == "report"]
    assert {"importing": "anthropic"} in imports and last["result"]["passed"]


def test_events_longer_than_a_pipe_holds_arrive_whole(python):
    events = python.perform("program", {"a.py": "raise KeyError('x' * 900_000)"}, entry="a.py")
    assert [event["type"] for event in events] == ["traceback", "finished"]


def test_the_list_of_what_is_new_is_current():
    assert newer_python.LIST.read_text("utf-8") == newer_python.additions()


def faults(course, check=faults_in_browser):
    return [str(f).removeprefix(f"{course.folder}/") for f in check(load_course(course.folder))]


@pytest.mark.skipif(sys.version_info < (3, 15), reason="Here the example fails when it is recorded")
def test_check_refuses_an_example_that_only_the_author_can_run(course):
    course.write("examples/a.py", "print(1)\nlazy import json\n")
    course.lesson(cell("a.py"))
    assert faults(course, check_course) == [f"examples/a.py:2: A `lazy` import {NEEDS}"]


def test_newer_syntax_is_found_in_a_cell_that_is_never_run(course):
    course.write("examples/a.py", "lazy import json\n")
    course.write("examples/b.py", "a slip that the lesson is about\n")
    course.lesson(cell("a.py", "record = false") + cell("b.py", "fails = true"))
    assert faults(course) == [f"examples/a.py:1: A `lazy` import {NEEDS}"]


def test_an_example_fails_for_its_own_reason_or_not_at_all(course):
    course.write("examples/new.py", "print(1)\nfrozendict()\n")
    course.write("examples/fails.py", "1 / 0\n")
    course.write("examples/threads.py", "import threading\nthreading.Thread().start()\n")
    course.write("examples/exits.py", "import sys\nsys.exit(sys.platform == 'emscripten')\n")
    meant_to_fail = cell("new.py", "fails = true") + cell("fails.py", "fails = true")
    course.lesson(meant_to_fail + cell("threads.py") + cell("exits.py"))
    new, threads, exits = faults(course)
    assert new.startswith("examples/new.py:2: In the browser, NameError") and new.endswith(NEEDS)
    assert threads.startswith("examples/threads.py:2:") and "has no threads" in threads
    assert exits.endswith("In the browser, the program ends with the exit code 1.")


def test_an_example_that_the_practice_model_has_no_rule_for_must_say_so(course):
    # The reply is not printed, and yet the learner sees it in the trace.
    code = "from py_agent import Agent\nAgent().run('My name is Ada.')\nAgent().run('Why?')\n"
    for name in ("forgotten", "meant", "scripted"):
        course.write(f"examples/{name}.py", code)
    script = "[[rule]]\nquestion = 'Why'\nstep = [{ say = 'Because.' }]\n"
    course.write("examples/scripted.practice.toml", script)
    course.lesson(cell("forgotten.py") + cell("meant.py", "no_rule = true") + cell("scripted.py"))
    [fault] = faults(course, check_course)
    assert fault.startswith(
        "lessons/01-one/lesson.md:7: The practice model has no rule for step 2 of forgotten.py"
    )


@pytest.mark.parametrize("name", ["checks.py", "solution/main.py", "starter/main.py"])
def test_each_part_of_an_exercise_is_judged(tmp_path, name):
    new_course(tmp_path)
    file = next(tmp_path.glob(f"lessons/*/exercises/*/{name}"))
    file.write_text("frozendict()\n" + file.read_text())
    [fault] = map(str, faults_in_browser(load_course(tmp_path)))
    assert Path(fault.partition(":1: ")[0]) == file and fault.endswith(NEEDS)
