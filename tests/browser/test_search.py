"""A search finds what is there and nothing else, and a result lands on its match."""

import pytest
from playwright.sync_api import expect

from py_agent_site.render import assets
from tests.browser.landing import expect_marked_in_view
from tests.course_folder import CourseFolder, cell, no_runtime
from tests.servers import serving_folder

FILLER = "Some words.\n\n" * 60
LONG_CODE = "x = 1\n" * 300


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    home = tmp_path_factory.mktemp("search")
    course = CourseFolder(home / "source", home / "out")
    course.write("examples/two/main.py", "import helper\n")
    course.write("examples/two/helper.py", f'{LONG_CODE}print({{"tool_use_id": x}})\n{LONG_CODE}')
    listing = f"```python\n{LONG_CODE}{'y = ' * 60}f(reply.stop_reason)\n```\n"
    options = ["record = false", "collapsed = true"]
    course.lesson(
        f"{FILLER}A top k of five.\n\n## Café\n\n{FILLER}The agent retries twice.\n\n{FILLER}"
        f"{listing}{cell('two', *options)}\n{FILLER}::: question Why?\nAn okapi.\n:::\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assets, "build_runtime", no_runtime)
        course.build()
    with serving_folder(course.out) as origin:
        yield f"{origin}/"


def search(page, query):
    page.get_by_role("button", name="Search").click()
    dialog = page.get_by_role("dialog", name="Search")
    dialog.get_by_role("textbox").fill(query)
    return dialog


@pytest.mark.parametrize(("start", "width"), [("", 1280), ("lessons/one/", 360)])
def test_a_result_lands_on_its_match_and_marks_it(page, url, start, width):
    page.set_viewport_size({"width": width, "height": 700})
    for query, word in [
        ("tool_use_id", "tool_use_id"),  # In a closed cell, far down its second tab.
        ("stop_reason", "stop_reason"),  # Far to the right in a listing.
        ("retry", "retries"),
        ("okap", "okapi"),  # In a hidden answer.
        ("five", "five"),  # Before the first heading.
    ]:
        page.goto(url + start)
        search(page, query).get_by_role("link").first.click()
        expect_marked_in_view(page, word)
        assert "mark=" not in page.url


@pytest.mark.parametrize("query", ["kubernetes", "agent kubernetes", "topology"])
def test_the_start_of_a_word_is_no_match_for_it(page, url, query):
    page.goto(url)
    expect(search(page, query).get_by_role("status")).to_contain_text(f"Nothing matches “{query}”")
