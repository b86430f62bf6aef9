"""Reading the site: everything on a page but running its cells."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from py_agent_site.locations import WEB
from py_agent_site.render import assets
from tests.browser.work_tools import FILL_STORAGE, page_violations
from tests.course_folder import QUIZ, CourseFolder, cell, no_runtime
from tests.servers import PlainFiles, serving

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}

EVERY_BLOCK = f"""
{cell("hello.py", 'highlight = "1"')}
## Blocks

::: note
A [link](../two/) and `code`.
:::

::: tip
A tip.
:::

::: warning Careful
A warning.
:::

::: question What is hidden?
The hidden answer.
:::

| | Case | Cost |
|---|---|--:|
| One | `a_name_that_is_much_too_long_for_a_phone_to_show_whole` | 2 |

```listing
file = "hello.py"
highlight = "1-2"
```

```mermaid
flowchart TD
  accTitle: The loop
  ask([Question]) --> model[Send the whole conversation to the model] --> wants{{Tool call?}}
  wants -->|yes| tool[Run each tool that the model asked for] -->|tool result| model
  wants -->|no| answer([Print the answer and stop])
```

```mermaid
sequenceDiagram
  accTitle: A tool call
  You->>Program: a question
  Program->>Model: the conversation and the tools
  Program->>Tool: the arguments
```
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("pages")
    course = CourseFolder(home / "source", home / "host/my course")
    course.settings('accent = "#ffcc00"', "[[parts]]", 'title = "Basics"', "first_lesson = 1")
    course.write("examples/hello.py", 'def greet(n=1):  # A comment\n    print("Hello")\ngreet()\n')
    course.lesson(EVERY_BLOCK)
    course.write("glossary.md", "---\ntitle: Glossary\n---\n## Agent\n\nA loop.\n")
    course.write("lessons/01-one/quiz.toml", QUIZ)
    course.lesson("Text\n\n" * 40 + "## Deep down\n\nA zebra `<img src=x>`.", "02-two", "Two")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assets, "build_runtime", no_runtime)
        return course.build()


@pytest.fixture(scope="module")
def url(course):
    class Host(PlainFiles):
        """Answers a missing path with the site's own page, as GitHub Pages does."""

        error_message_format = course.read("404.html").replace("%", "%%")

        def __init__(self, *request):
            super().__init__(*request, directory=course.out.parent)

    with serving(Host) as origin:
        yield f"{origin}/my%20course/"


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_lesson_reads_without_javascript(browser, url):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(url + "lessons/one/")
        expect(page.get_by_test_id("cell")).to_contain_text(
            re.compile(r"def greet.*scripted practice run\s+Hello", re.DOTALL), use_inner_text=True
        )
        for reveal, text in [
            ("What is hidden?", "The hidden answer."),
            ("Show the answer", "The model only asks."),
        ]:
            expect(page.get_by_text(text)).to_be_hidden()
            page.get_by_text(reveal).click()
            expect(page.get_by_text(text)).to_be_visible()
        button(page, "Menu").click()
        page.get_by_role("navigation", name="Course").get_by_role("link", name="Two").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Two")


def test_a_quiz_explains_saves_and_completes_the_lesson(context, page, url):
    home = context.new_page()
    home.goto(url)
    page.goto(url + "lessons/one/")
    quiz = page.get_by_test_id("quiz")
    button(page, "The provider").click()
    expect(quiz.get_by_role("status")).to_have_text("Not quite. It never sees your code.")
    expect(quiz.get_by_text("The model only asks.")).to_be_hidden()
    expect(home.get_by_role("link", name="Continue: One")).to_be_visible()

    page.reload()
    expect(button(page, "The provider")).to_have_attribute("aria-pressed", "true")
    button(page, "Your program").press("Enter")
    expect(quiz).to_contain_text("1 of 1 correct")
    expect(page.get_by_label("Lesson complete")).to_be_checked()
    expect(home.locator(".syllabus")).to_contain_text(re.compile("1 of 2 complete.*Quiz 1/1", re.S))

    button(page, "Clear my answers").click()
    expect(quiz).to_contain_text("0 of 1 correct")
    home.get_by_role("link", name="Continue: Two").click()
    home.get_by_label("Lesson complete").check()
    home.go_back()
    expect(home.get_by_role("link", name="Review the course")).to_be_visible()


NEWER = json.dumps({"version": 2, "value": "unknown"})


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"localStorage['py_agent:agents:answers:one/who'] = '{NEWER}'", "newer version"),
        ("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })", "blocks"),
        (FILL_STORAGE, "is full"),
    ],
    ids=["newer", "blocked", "full"],
)
def test_an_answer_that_cannot_be_saved_is_still_marked(page, url, script, words):
    page.add_init_script(script)
    page.goto(url + "lessons/one/")
    button(page, "Your program").click()
    expect(page.locator("[data-chosen]")).to_contain_text("Correct.", use_inner_text=True)
    expect(page.get_by_test_id("quiz").get_by_role("alert")).to_contain_text(words)
    if words == "newer version":
        assert page.evaluate("localStorage['py_agent:agents:answers:one/who']") == NEWER


def test_the_theme_is_kept_and_applied_before_the_main_script(page, url):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(url)
    light = background()
    button(page, "Dark theme").click()
    dark = background()
    page.route("**/main-*.js", lambda route: route.abort())
    page.goto(url + "lessons/two/")
    assert background() == dark != light


def test_search_works_from_the_keyboard_and_loads_on_demand(page, url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    assert not [address for address in requests if "search" in address]
    page.keyboard.press("/")
    page.keyboard.type("xylophone")
    dialog = page.get_by_role("dialog", name="Search")
    expect(dialog.get_by_role("status")).to_contain_text("Nothing matches")
    page.keyboard.press("Escape")
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("zebras")
    expect(dialog.get_by_role("link")).to_contain_text("<img src=x>")
    assert page_violations(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(url + "lessons/two/#deep-down")
    assert all(address.startswith(url) for address in requests)


def test_copy_as_markdown_skip_link_and_outline(context, page, url, course):
    context.grant_permissions(["clipboard-read"])
    page.goto(url + "lessons/one/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(button(page, "Copied")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == course.read("lessons/one/index.md")
    section = page.get_by_role("list", name="On this page").get_by_role("link", name="Blocks")
    section.click()
    expect(section).to_have_attribute("aria-current", "location")


@pytest.mark.parametrize(("theme", "size"), [("light", PHONE), ("dark", LAPTOP)])
def test_pages_fit_and_axe_reports_nothing(page, url, theme, size):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size(size)
    for path in (
        "",
        "playground/",
        "finished/",
        "glossary/",
        "check/",
        "lessons/gone/",
        "lessons/one/",
    ):
        page.goto(url + path)
        expect(page.locator(".cell-static")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], path
        if path != "lessons/one/":
            assert page_violations(page) == [], path
    for answer in ("The provider", "Your program"):
        button(page, answer).click()
        assert page_violations(page) == []
    for name in ("The loop", "A tool call"):
        drawing = page.get_by_role("img", name=name)
        assert drawing.bounding_box()["width"] / int(drawing.get_attribute("width")) > 0.9


def test_the_404_page_finds_home_from_any_depth(page, url):
    page.goto(url + "lessons/gone/deeper/")
    expect(page.get_by_role("link")).to_have_attribute("href", url)


def test_the_preview_shows_errors_and_reloads(page, url):
    status = {"build": "a", "error": "lesson.md:3: <b>wrong</b>"}
    page.route("**/_preview/status", lambda route: route.fulfill(json=status))
    page.route("**/reload.js?a", lambda route: route.fulfill(path=WEB / "templates/reload.js"))
    page.goto(url)
    page.add_script_tag(url="/_preview/reload.js?a", type="module")
    expect(page.get_by_role("alert")).to_contain_text(status["error"])
    with page.expect_event("load"):
        status.update(build="b", error="")


def test_reading_a_lesson_takes_under_30_kb_of_script_and_style(course):
    names = re.findall(r'"\.\./\.\./(assets/[^"]+)"', course.read())
    sizes = [len(gzip.compress((course.out / name).read_bytes())) for name in names]
    assert len(sizes) >= 3
    assert sum(sizes) < 30_000


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_our_home_page_has_run_on_its_first_screen(page, site_url, size):
    page.route("**/runtime/*.bin", lambda route: None)
    page.set_viewport_size(size)
    page.goto(site_url)
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_in_viewport(ratio=1)
