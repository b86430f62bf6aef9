"""Exercises as a teacher writes them: the build, its errors, and `py-agent-site check`."""

import json
import re
from pathlib import Path

import pytest

from py_agent_site.cli import main
from py_agent_site.course.loading import load_course
from py_agent_site.sources import BuildError
from tests.course_folder import cell

FOLDER = "lessons/01-one/exercises/double"
FENCE = '```exercise\nfolder = "double"\n```\n'
SETTINGS = """\
title = "Double it"
hints = ["Use `*`.", "By two."]

[[mistakes]]
when = "It returned 9"
message = "That squares it."
edit = [["* 2", "** 2"]]
"""
CHECKS = """\
from grading import expect, scenario


@scenario("Three")
def three(program):
    value = program.run(then=lambda main: main.double(3)).value
    expect(value == 6, "It returns 6.", f"It returned {value}.")
"""


@pytest.fixture
def write(course):
    def write(name, text):
        return course.write(f"{FOLDER}/{name}", text)

    course.lesson(FENCE + "\nBack to [it](#exercise-double).")
    write("exercise.toml", SETTINGS)
    write("task.md", "Write `double`. <b>")
    write("starter/main.py", "def double(n):\n    return n\n")
    write("solution/main.py", "def double(n):\n    return n * 2\n")
    write("checks.py", CHECKS)
    return write


def faults(course):
    with pytest.raises(SystemExit) as caught:
        main(["check", str(course.folder)])
    return str(caught.value.code)


def test_the_page_reads_without_scripts_and_the_markdown_gives_nothing_away(course, write):
    page = course.build().read()
    text = re.sub(r"<script.*?</script>|<[^>]+>", "", page)
    for words in ("Exercise: Double it", "Write double. &lt;b&gt;", "By two.", "return n * 2"):
        assert words in text
    assert [file["name"] for file in course.cells()[0]["files"]] == ["main.py"]
    markdown = course.read("lessons/one/index.md")
    assert "## Exercise: Double it\n\nWrite `double`." in markdown
    assert "* 2" not in markdown and "By two" not in markdown


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("exercise.toml", SETTINGS.replace("hints", "hint"), 2, "not a known key"),
        ("exercise.toml", SETTINGS.replace("returned 9", "("), 5, "not a regular expression"),
        ("exercise.toml", SETTINGS.replace('"* 2"', '"+ 2"'), 4, "once, not 0 times"),
        ("exercise.toml", SETTINGS + "\n[[cheats]]\n", 9, "Give either"),
        ("exercise.toml", SETTINGS + 'file = "x.py"', 4, "There is no x.py"),
        ("solution/extra.py", "", 1, "Add the file to starter/"),
        ("task.md", "Go\n[there](gone.md)", 2, "is broken"),
    ],
)
def test_a_mistake_in_the_folder_stops_the_build(course, write, name, text, line, words):
    file = write(name, text)
    with pytest.raises(BuildError, match=f"^{re.escape(f'{file}:{line}: ')}.*{re.escape(words)}"):
        course.build()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("No fence.", "never shows"),
        (FENCE.replace("double", "triple"), "It has: double"),
        (FENCE + FENCE, "already has #exercise-double"),
        (f"::: note\n{FENCE}:::", "outside any box"),
    ],
)
def test_an_exercise_is_placed_once(course, write, body, words):
    course.lesson(body)
    with pytest.raises(BuildError, match=words):
        course.build()


def test_check_passes_files_as_windows_saves_them_and_builds_nothing(course, write, capsys):
    for file in (course.folder / FOLDER).rglob("*.*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    before = set(course.folder.rglob("*"))
    main(["check", str(course.folder)])
    assert capsys.readouterr().out.endswith("Checked 0 examples and 1 exercise. No faults.\n")
    assert set(course.folder.rglob("*")) == before


def test_check_names_the_place_of_every_fault(course, write):
    example = course.write("examples/crash.py", "print('a')\n1 / 0\n")
    lesson = course.lesson(cell("crash.py") + FENCE)
    starter = write("starter/main.py", "def double(n):\n    return n + n\n")
    solution = write("solution/main.py", "def double(n):\n    return m * 2\n")
    settings = write("exercise.toml", SETTINGS + "\n[[cheats]]\ncode = 'double = lambda n: 6'\n")
    report = faults(course)
    assert f"{example}:2: " in report
    assert f"{lesson}:7: The example crash.py failed" in report
    assert f"{solution}:2: The solution should pass" in report
    assert f"{starter}:1: The starter passes every scenario" in report
    assert f"{settings}:4: This mistake does not get its message" in report
    assert f"{settings}:9: This cheat passes every scenario" in report
    assert report.endswith("5 faults in 1 example and 1 exercise.")


@pytest.mark.parametrize(
    ("checks", "line", "words"),
    [
        (CHECKS.replace("value == 6", "valeu == 6"), 7, "NameError"),
        (CHECKS.replace("main.double(3)", "mian.double(3)"), 6, "NameError"),
        (CHECKS.replace("(program):", "(program)"), 5, "SyntaxError"),
        ("", 1, "There is no scenario"),
    ],
)
def test_check_blames_broken_checks_once(course, write, checks, line, words):
    file = write("checks.py", checks)
    report = faults(course)
    assert report.startswith(f"{file}:{line}: The checks themselves failed.")
    assert words in report and "1 fault" in report


def test_the_exercise_in_the_manual_is_sound(course, capsys):
    manual = (Path(__file__).parents[2] / "docs/authoring.md").read_text(encoding="utf-8")
    files = re.findall(r"^```\w+\n# (\S+)\n(.*?)^```$", manual, re.DOTALL | re.MULTILINE)
    for name, text in files:
        course.write(f"lessons/01-one/exercises/price/{name}", text)
    course.write("lessons/01-one/exercises/price/task.md", "Give the agent a tool.")
    course.lesson(FENCE.replace("double", "price"))
    main(["check", str(course.folder)])
    assert "1 exercise. No faults." in capsys.readouterr().out


def test_an_id_keeps_the_name_of_saved_work_when_the_folder_is_renamed(course, write):
    [before] = load_course(course.folder).exercises
    write("exercise.toml", 'id = "double"\n' + SETTINGS)
    before.folder.rename(before.folder.with_name("twice"))
    course.lesson(FENCE.replace("double", "twice"))
    [after] = load_course(course.folder).exercises
    assert (after.id, after.cell.id) == (before.id, before.cell.id)


@pytest.mark.parametrize(
    ("name", "checked"),
    [
        ("double", "0 examples and 1 exercise"),
        ("One", "1 example and 1 exercise"),
        ("lessons/01-one/", "1 example and 1 exercise"),
    ],
)
def test_check_can_take_one_lesson_or_exercise(course, write, capsys, name, checked):
    course.write("examples/fine.py", "print('a')\n")
    course.write("examples/crash.py", "1 / 0\n")
    course.lesson(cell("fine.py") + FENCE)
    course.lesson(cell("crash.py"), "02-two", "Two")
    main(["check", str(course.folder), "--only", name])
    assert capsys.readouterr().out == f"Checked {checked}. No faults.\n"


def test_a_traceback_that_an_example_only_prints_is_not_where_it_fails(course):
    course.write("examples/a.py", "import traceback\ntry: 1 / 0\nexcept: traceback.print_exc()\n")
    lesson = course.lesson(cell("a.py", "fails = true"))
    assert faults(course).startswith(f"{lesson}:7: The example a.py is meant to fail, but did not")


def test_the_words_before_an_exercise_are_not_searched_as_part_of_it(course, write):
    course.lesson(f"## Doubling\n\nA short paragraph.\n\n{FENCE}")
    passages = json.loads(course.build().read("tutor/passages.json"))
    assert {p["text"]: p["heading"] for p in passages}["A short paragraph."] == "Doubling"


def test_an_unknown_name_is_not_taken_for_a_clean_check(course, write):
    with pytest.raises(SystemExit, match=r"called triple.\nLessons: one.\nExercises: double."):
        main(["check", str(course.folder), "--only", "double", "--only", "triple"])
