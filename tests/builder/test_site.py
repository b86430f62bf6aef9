"""What a course builds into."""

import re
import unicodedata
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import pytest

from py_agent_site.cli import main
from tests.course_folder import QUIZ, CourseFolder, cell


def write_program(course):
    course.write("examples/calc/main.py", "from tools import add\n\nprint(add(1, 2))\n")
    course.write("examples/calc/tools.py", "def add(a, b):\n    return a + b\n")
    course.write("examples/calc/main.practice.toml", "")
    course.write("examples/calc/.env.example", "GREETING=hello\n")


def test_a_course_with_no_lessons_builds(course, capsys):
    main(["build", str(course.folder), "--out", str(course.out)])
    assert "Built 0 lessons" in capsys.readouterr().out
    for name in ("index.html", "404.html", ".nojekyll", "llms.txt", "favicon.svg"):
        assert (course.out / name).is_file()
    assert "data-playground" in course.read("playground/index.html")
    assert not (course.out / "sitemap.xml").exists()


def test_a_cell_carries_its_program_and_recorded_output(course):
    write_program(course)
    course.write("examples/calc/.env", "OPENAI_API_KEY=real-secret\n")
    course.lesson(cell("calc", 'tabs = ["tools.py"]', 'highlight = { "main.py" = "1, 3" }'))
    [data] = course.build().cells()
    assert [(file["name"], file["hidden"], file["highlight"]) for file in data["files"]] == [
        ("tools.py", False, []),
        ("main.py", False, [1, 3]),
        (".env", False, []),
        ("main.practice.toml", True, []),
    ]
    assert (data["entry"], data["active"], data["recorded"]) == ("main.py", "tools.py", "3\n")
    assert 'scripted practice run</p>\n<pre tabindex="0"><samp>3\n' in course.read()
    assert "real-secret" not in course.read() + course.read("lessons/one/index.md")


def test_saved_work_keeps_its_names_when_an_author_reorders(course):
    def names():
        html = course.build().read()
        found = re.findall(r'data-(?:question|option)="\w+"(?: data-correct)?', html)
        return sorted(found + [data["id"] for data in course.cells()])

    cells = [cell(name, "record = false") for name in ("a.py", "b.py")]
    course.write("examples/a.py", "")
    course.write("examples/b.py", "")
    course.lesson("".join(cells))
    course.write("lessons/01-one/quiz.toml", QUIZ)
    before = names()

    question, wrong, right = QUIZ.split("[[questions.options]]")
    course.lesson("".join(reversed(cells)))
    course.write("lessons/01-one/quiz.toml", "[[questions.options]]".join([question, right, wrong]))
    (course.folder / "lessons/01-one").rename(course.folder / "lessons/07-one")
    assert names() == before
    assert len(before) == 5


def test_a_listing_shows_the_chosen_lines(course):
    course.write("examples/a.py", "first\nsecond\nthird\nfourth\n")
    course.lesson('```listing\nfile = "a.py"\nlines = "1, 3-4"\nhighlight = "4"\n```\n')
    lines = re.findall(r'<span class="(line[^"]*)">(.*)', course.build().read())
    assert lines == [
        ("line", "first"),
        ("line comment", "⋮"),
        ("line", "third"),
        ("line marked", "fourth"),
    ]


def test_every_url_is_relative_and_leads_to_a_file(course):
    course.write("lessons/01-one/my loop.svg", "<svg/>")
    course.lesson(
        "[a](../10-two/lesson.md#call-ids) [b](../two) [c](../../playground/) [d](../../)\n"
        "![The loop](<my loop.svg>)\n\n| a | b |\n|--:|:-:|\n| 1 | 2 |\n"
    )
    course.lesson("## Call ids\n", "10-two", "Two")
    course.lesson("", "9-between", "Between")
    html = course.build().read()
    assert '<a href="../two/#call-ids">a</a> <a href="../two/">b</a>' in html
    assert 'rel="next" href="../between/"' in html
    for page in course.out.rglob("index.html"):
        text = page.read_text("utf-8")
        assert " style=" not in text and "_preview" not in text
        assert not re.search(r'<script(?![^>]*(src=|"application/json"))', text)
        for url in re.findall(r'(?:href|src)="([^"#][^"]*)"', text):
            assert not re.match(r"/|\w+:", url)
            target = unquote(urlsplit(urljoin(page.as_uri(), url)).path)
            assert target.startswith(str(course.out))
            assert (course.out / (target + "index.html" * target.endswith("/"))).is_file(), url


def test_text_stays_text(course):
    hostile = "</script><img src=x onerror=alert(1)>"
    course.write("examples/a.py", f"print('{hostile}')\n")
    diagram = f'```mermaid\nflowchart TD\naccTitle: "{hostile}\na["{hostile}"]\n```\n'
    course.lesson(f"## {hostile}\n\n{cell('a.py')}{diagram}", title=f"A {hostile}")
    assert "<img" not in course.build().read() + course.read("index.html")
    assert course.cells()[0]["recorded"] == hostile + "\n"


def test_markdown_copies_sitemap_and_llms_txt(course):
    course.settings('url = "https://example.org/agents"')
    write_program(course)
    course.lesson(f"[Home](../../home.md)\n\n{cell('calc')}")
    course.write("lessons/01-one/quiz.toml", QUIZ)
    markdown = course.build().read("lessons/one/index.md")
    assert markdown.startswith("# One\n\nAbout One.\n\n[Home](../../)\n")
    assert "`tools.py`:\n\n```python\ndef add(a, b):" in markdown
    assert "scripted practice run:\n\n```text\n3\n```" in markdown
    assert "- Remember this." in markdown and "Who runs the tool?" in markdown
    address = "https://example.org/agents/lessons/one/"
    assert f"- [One]({address}index.md): About One." in course.read("llms.txt")
    assert address in ElementTree.fromstring(course.read("sitemap.xml")).itertext()
    assert 'href="https://example.org/agents/"' in course.read("404.html")


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("[Notes](my%20notes.txt)", "[Notes](files/my%20notes.txt)"),
        ("[Notes](<my notes.txt>)", "[Notes](files/my%20notes.txt)"),
        ('![A plan](plan.svg "Title")', '![A plan](files/plan.svg "Title")'),
        ("[Plan]\n\n[Plan]: plan.svg", "[Plan]: files/plan.svg"),
    ],
)
def test_the_markdown_copy_links_to_the_published_file(course, written, published):
    course.write("lessons/01-one/my notes.txt", "")
    course.write("lessons/01-one/plan.svg", "")
    course.lesson(written)
    assert published in course.build().read("lessons/one/index.md")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_files_as_editors_save_them_build_the_same(course, tmp_path, form):
    def fill(target, folder):
        target.write("examples/mon café.py", "print(input('Name? '))\n")
        target.write("examples/mon café.input.txt", "Zoë\n")
        target.lesson(f"## Été\n\n::: tip\nText\n:::\n\n{cell('mon café.py')}", folder)
        target.write(f"lessons/{folder}/quiz.toml", QUIZ)

    fill(course, "01-deja-vu")
    messy = CourseFolder(tmp_path / "cours d'été", tmp_path / "site à moi")
    fill(messy, unicodedata.normalize(form, "01 Déjà vu"))
    for file in [path for path in messy.folder.rglob("*") if path.is_file()]:
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        file.rename(file.with_name(unicodedata.normalize(form, file.name)))
    ledger = ".py-agent-site.json"  # It holds a hash of every file.
    assert messy.build().read(ledger) == course.build().read(ledger)
    assert course.cells("lessons/deja-vu/index.html")[0]["recorded"] == "Name? Zoë\nZoë\n"


def test_a_lesson_page_does_not_grow_with_the_course(course):
    def size_with(count):
        for number in range(100, 100 + count):
            course.lesson("Text", f"{number}-lesson-{number}")
        return len(course.build().read("lessons/lesson-100/index.html"))

    assert size_with(45) == size_with(90)
