"""`py-agent-site check` breaks each solution, and reports the broken copies that still pass."""

import textwrap

import pytest

from py_agent_site.checks import survivors
from py_agent_site.cli import main
from py_agent_site.commands import check
from py_agent_site.course.loading import load_course

TITLE = 'title = "Cap it"\n'
STARTER = "UNUSED = 1\n\n\ndef cap(n):\n    return n\n"
SOLUTION = "UNUSED = 1\n\n\ndef cap(n):\n    if n > 9:\n        return 9\n    return n\n"
MARK = '[[harmless]]\nline = "if n > 9:"\nbecomes = ["if n >= 9:", "if n > 8:"]\n'
REASON = 'reason = "Nine is nine either way."\n'


def checks(*numbers):
    return textwrap.dedent(f"""
        from grading import expect, scenario

        @scenario("Numbers")
        def numbers(program):
            for n in {numbers}:
                value = program.run(then=lambda main: main.cap(n)).value
                expect(value == min(n, 9), "It is capped.", "It was not.")
    """)


@pytest.fixture
def write(course, tmp_path, monkeypatch):
    def write(name, text):
        return course.write(f"lessons/01-one/exercises/cap/{name}", text)

    monkeypatch.setattr(survivors, "CACHE", tmp_path / "cache")
    course.lesson('```exercise\nfolder = "cap"\n```\n')
    write("task.md", "Return at most 9.")
    write("exercise.toml", TITLE)
    write("starter/main.py", STARTER)
    write("solution/main.py", SOLUTION)
    write("checks.py", checks(3, 10))
    return write


def faults(course):
    [exercise] = load_course(course.folder).exercises
    return [str(fault) for fault in survivors.survivor_faults(exercise)]


def test_a_gap_fails_the_check_with_its_file_line_and_change_but_not_the_build(course, write):
    write("checks.py", checks(3, 50))
    file = write("solution/main.py", SOLUTION)
    with pytest.raises(SystemExit) as caught:
        main(["check", str(course.folder)])
    report = caught.value.code
    assert report.startswith(f"{file}:5: The solution still passes every scenario")
    assert "Was:    if n > 9:\n" in report and "Became: if n > 10:\n" in report
    assert report.endswith("1 fault in 0 examples and 1 exercise.")
    assert "Cap it" in course.build().read()


def test_the_mark_in_the_report_needs_only_a_reason(course, write, monkeypatch):
    write("starter/main.py", "from capping import cap\n")
    write("solution/main.py", "from capping import cap\n")
    write("starter/capping.py", STARTER)
    write("solution/capping.py", SOLUTION.replace("9:", '9:  # It\'s "é" \\'))
    [fault] = faults(course)
    mark = fault.partition("exercise.toml:\n")[2]

    monkeypatch.delattr(survivors, "grade_programs")  # An edit to the marks grades nothing again.
    file = write("exercise.toml", TITLE + mark)
    assert faults(course) == [
        f"{file}:2: This mark has no `reason`. Say why the change is harmless."
    ]
    write("exercise.toml", TITLE + mark.replace('reason = ""', REASON))
    assert faults(course) == []


def test_a_mark_follows_its_line_and_covers_only_its_changes(course, write):
    write("exercise.toml", TITLE + MARK + REASON)
    write("solution/main.py", "# One more line.\n" + SOLUTION)
    assert faults(course) == []
    write("checks.py", checks(3, 50))
    [fault] = faults(course)
    assert "main.py:6: " in fault and "n > 10" in fault and "n > 8" not in fault


@pytest.mark.parametrize(("old", "new"), [("n > 8", "True"), ("if n > 9", "if m > 9")])
def test_a_mark_that_fits_no_survivor_is_out_of_date(course, write, old, new):
    file = write("exercise.toml", TITLE + MARK.replace(old, new) + REASON)
    assert faults(course)[0].startswith(f"{file}:2: This mark is out of date")


@pytest.mark.parametrize(
    "damage",
    [
        "while True: pass",
        "__import__('os')._exit(0)",
        pytest.param("__import__('json').JSONDecoder.damaged = True", marks=pytest.mark.slow),
        pytest.param("sum(__import__('itertools').count())", marks=pytest.mark.slow),
    ],
)
def test_a_copy_that_does_damage_hides_no_survivor_after_it(course, write, monkeypatch, damage):
    monkeypatch.setattr(survivors, "SECONDS_FOR_A_SCENARIO", 10)
    top = f"import json\n\ndef harm():\n    {damage}\n\n"
    is_whole = "assert not hasattr(json.JSONDecoder, 'damaged')\n"
    write("starter/main.py", top + is_whole + STARTER)
    write("solution/main.py", top + "if False:\n    harm()\n" + is_whole + SOLUTION)
    [exercise] = load_course(course.folder).exercises
    found = [mutant.after for _, mutant in survivors.survivors_of(exercise)]
    assert found == ["pass", "if n >= 9:", "if n > 8:"]


def test_a_lesson_that_is_included_from_our_course_is_not_broken(course, monkeypatch):
    monkeypatch.delattr(check, "survivor_faults")
    course.settings('include = ["first-agent"]')
    assert check.check_course(load_course(course.folder), ["parcel"]) == []
