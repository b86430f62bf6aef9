"""What a teacher sets in course.toml, and the course that `new` starts."""

import json
import re

import pytest

from py_agent_site.cli import main
from py_agent_site.commands.check import check_course
from py_agent_site.commands.new import new_course
from py_agent_site.course.links import resolve_links
from py_agent_site.course.loading import load_course
from py_agent_site.sources import BuildError
from tests.course import COURSE
from tests.course_folder import cell


def site_data(course):
    return json.loads(re.search(r'id="site" [^>]*>(.*?)</script>', course.read("index.html"))[1])


def test_a_new_course_has_one_of_everything_and_no_faults(course, tmp_path):
    new_course(tmp_path / "école d'été")
    started = load_course(tmp_path / "école d'été")
    [lesson] = started.lessons
    assert (started.settings.title, started.settings.id) == ("École d'été", "ecole-dete")
    assert [len(each) for each in (lesson.page.cells, lesson.page.quiz, started.exercises)] == [
        1
    ] * 3
    assert check_course(started) == []


def test_new_replaces_nothing(course):
    with pytest.raises(SystemExit, match=r"course\.toml is already there"):
        main(["new", str(course.folder)])
    assert [file.name for file in course.folder.iterdir()] == ["course.toml"]


def test_the_options_that_new_suggests_are_sound(tmp_path):
    new_course(tmp_path / "講座")
    file = tmp_path / "講座/course.toml"
    text = re.sub(r"(?m)^# (?!provider)(\w+ = )", r"\1", file.read_text("utf-8"))
    file.write_text(text, "utf-8")
    course = load_course(file.parent)
    assert [lesson.slug for lesson in course.lessons] == ["a-first-tool", "first-tool", "memory"]
    assert (course.settings.title, course.settings.default_provider) == ("講座", "local")


@pytest.mark.parametrize(
    "typed", ["http://Lab:8080", "HTTP://lab:8080/v1/", " http://lab:8080/v1/chat/completions "]
)
def test_a_server_as_it_is_typed(course, typed):
    course.settings(f'server = "{typed}"', 'model = "qwen3"')
    site = site_data(course.build())
    row = site["providers"][site["defaultProvider"]]
    assert (row["id"], row["base_url"], row["default_model"]) == (
        "local",
        "http://lab:8080/v1",
        "qwen3",
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('provider = "gemeni"', "must be one of"),
        ('server = "lab:8080"', "full address"),
        ('server = "https://me:secret@lab/v1"', "no password"),
        ('server = "http://lab"', "models too"),
        ('provider = "Gemini"\nserver = "http://lab"', "not both"),
        ('model = "qwen3"', "needs a `provider`"),
        ('include = ["memroy"]', "Choose from: all, first-agent"),
        ('packages = ["--index-url=x"]', "is not a package"),
        ('packages = ["openai==1.0.0"]', "find these packages"),
    ],
)
def test_a_wrong_option_is_reported_at_its_line(course, line, message):
    course.settings(line)
    with pytest.raises(BuildError, match=rf"course\.toml:3: .*{message}"):
        course.build()


def test_our_lessons_take_their_places_and_lose_only_the_links_that_lead_nowhere(course):
    course.settings('include = ["First-Agent", "3 first-tool"]')
    course.lesson("See [tools](../first-tool/).", "02-mine")
    course.build()
    slugs = [lesson.slug for lesson in load_course(course.folder).lessons]
    assert slugs == ["first-agent", "mine", "first-tool"]
    for name in ("lessons/first-agent/index.html", "lessons/first-agent/index.md"):
        assert set(re.findall(r"\.\./([\w-]+)/[#\")]", course.read(name))) <= {
            *slugs,
            "playground",
        }
    html = course.read("lessons/first-agent/index.html")
    assert html.count("<a ") == html.count("</a>")


def test_any_of_our_lessons_can_be_included(course):
    course.settings('include = "all"')
    whole = load_course(course.folder)
    resolve_links(whole)
    assert [page.title for page in whole.pages[1:]] == [page.title for page in COURSE.pages[1:]]
    tokens = [
        token for page in whole.pages for text in page.texts for token, _ in text.inline_tokens()
    ]
    assert not [token.meta for token in tokens if token.type == "link_open" and token.hidden]
    # Their numbers change with the company that they are in.
    prose = " ".join(text.source for page in whole.pages for text in page.texts)
    assert not re.findall(r"(?i)lessons? \d+", prose)


@pytest.mark.slow
def test_an_extra_package_is_there_for_the_recorded_run(course):
    course.settings('packages = "tabulate==0.9.0"')
    course.write("examples/a.py", "import tabulate\nprint(tabulate.__version__)")
    course.lesson(cell("a.py"))
    assert course.build().cells()[0]["recorded"] == "0.9.0\n"
