"""An author's mistake stops the build, and is reported by file and line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from py_agent_site.cli import main
from py_agent_site.course.markdown import parse_text
from py_agent_site.sources import BuildError, Place
from tests.course_folder import QUIZ, cell


def assert_reports(course, file, line, words):
    with pytest.raises(BuildError) as caught:
        course.build()
    assert str(caught.value).startswith(f"{file}:{line}: ")
    assert words in str(caught.value)
    assert not course.out.exists()


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("Text\nand [a link](../two/)", 7, "link to ../two/ is broken"),
        ("## Here\n\n[a](#there)", 8, "That page has: #here"),
        ("| a |\n|---|\n| b |\n| [c](gone.md) |", 9, "gone.md is broken"),
        ("::: note See [this](gone)\nText\n:::", 6, "gone is broken"),
        ("[a](/playground/)", 6, "sub-path"),
        ("![a](https://example.org/a.png)", 6, "Save the image"),
        ("![](a.png)", 6, "Describe this image"),
        ("\n# Title", 7, "Start headings at `##`"),
        ("::: aside\nText\n:::", 6, "`aside` is not a kind of box"),
        ("::: note\nText\n", 6, "never closed"),
        ("::: note\nText\n\n::: tip\nText\n:::\n", 6, "never closed"),
        ("::: question\nText\n:::", 6, "Write the question"),
        ("Text\n\n```python\nprint()", 8, "never closed"),
        (cell("gone.py"), 7, "There is no gone.py"),
        (cell("../course.toml"), 7, "There is no ../course.toml"),
        (cell("a.py", "colapsed = true"), 9, "`colapsed` is not a known key"),
        (cell("a.py", "collapsed = yes"), 9, "not valid TOML"),
        (cell("a.py", 'highlight = "2-9"'), 9, "a.py has lines 1-2"),
        (cell("a.py", 'highlight = "top"'), 9, "not a list of lines"),
        (cell("a.py", 'active = "b.py"'), 9, "has no b.py"),
        (cell("a.py") + cell("a.py"), 11, "Add an `id`"),
        ('```cell\nexample = "a.py"\n```', 7, "`title` is missing"),
        ('```listing\nfile = ".env"\n```', 7, "real keys"),
        ("```mermaid\npie\n```", 7, "flowchart TD"),
        ("```mermaid\nflowchart TD\na --> b\n```", 7, "accTitle"),
        ("```mermaid\nflowchart TD\naccTitle: T\na ==> b\n```", 9, "Cannot read `a ==> b`"),
        ("```mermaid\nsequenceDiagram\naccTitle: T\nA->B\n```", 9, "Cannot read `A->B`"),
    ],
)
def test_in_a_lesson(course, body, line, words):
    course.write("examples/a.py", "a = 1\nb = 2\n")
    course.write("examples/.env", "KEY=secret\n")
    assert_reports(course, course.lesson(body), line, words)


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("lesson.md", "No front matter", 1, "Start with front matter"),
        ("lesson.md", "---\noverview: A\n---\n", 2, "`title` is missing"),
        ("lesson.md", "---\ntitle: A\noverview: B: C\n---\n", 3, '"quotes"'),
        ("lesson.md", "---\ntitle: A\ntakeaways:\n  - B\n  - C: D\n---\n", 5, '"quotes"'),
        ("quiz.toml", QUIZ.replace("correct = true", ""), 1, "but 0 have it"),
        ("quiz.toml", QUIZ + QUIZ, 13, "same `id`"),
        ("quiz.toml", QUIZ + QUIZ.replace('why = "The model', 'wy = "'), 24, "`wy` is not a"),
        ("quiz.toml", QUIZ.replace("only asks", "[asks](gone)"), 12, "gone is broken"),
    ],
)
def test_in_front_matter_or_a_quiz(course, name, text, line, words):
    course.lesson("")
    assert_reports(course, course.write(f"lessons/01-one/{name}", text), line, words)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ('accent = "blue"', "must be a colour"),
        ('url = "example.org"', "a full address"),
        ('playground = "gone.py"', "There is no gone.py"),
    ],
)
def test_in_the_settings(course, setting, words):
    course.settings(setting)
    assert_reports(course, course.folder / "course.toml", 3, words)


def test_text_in_another_encoding(course):
    file = course.lesson("")
    file.write_bytes(file.read_bytes() + "Café".encode("latin-1"))
    assert_reports(course, file, 6, "Save the file as UTF-8")


def test_two_lessons_at_one_address(course):
    course.lesson("")
    assert_reports(course, course.lesson("", "02-One"), 1, "01-one is also published")


def test_the_command_ends_with_the_message_alone(tmp_path):
    with pytest.raises(SystemExit, match=r"has no course\.toml"):
        main(["build", str(tmp_path)])


PIECES = [
    *["```", "```cell", "```listing", "```mermaid", ":::", "::: note", "::: question", "> ", "- "],
    *["flowchart TD", "sequenceDiagram", "accTitle: T", "a --> b", "a->>b: ", "a[", "]", "{", "|"],
    *["example = ", "file = ", "title = ", '"a"', '""', "## ", "[a](", ")", "\t", *["\n"] * 12],
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_parses_or_is_reported(tmp_path_factory, source):
    folder = tmp_path_factory.getbasetemp()
    try:
        headings = parse_text(source, Place(folder), folder / "examples").headings
    except BuildError as error:
        assert (
            1 <= int(str(error).removeprefix(f"{folder}:").split(":")[0]) <= source.count("\n") + 1
        )
    else:
        assert len({heading.anchor for heading in headings}) == len(headings)
