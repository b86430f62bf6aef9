"""Once the device model's frame is open, links are followed inside the document."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Exercise, cells
from tests.course import COURSE

FIRST, SECOND = (lesson.page for lesson in COURSE.lessons[:2])


@pytest.fixture
def lesson(page, site_url):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(site_url + FIRST.path)
    page.locator("[data-open-settings]").first.click()
    page.get_by_role("radio", name="Device model").check()
    expect(page.get_by_test_id("device-model").first).to_contain_text("huggingface.co")
    page.keyboard.press("Escape")
    page.evaluate("window.isFirstDocument = true")
    yield page
    assert errors == []


def follow(page, to):
    page.locator(f"#menu a[href$='{to.path.removeprefix('lessons/')}']").first.dispatch_event(
        "click"
    )
    expect_page(page, to)


def expect_page(page, wanted):
    expect(page.get_by_role("heading", level=1)).to_have_text(wanted.title)
    expect(page).to_have_title(re.compile(re.escape(wanted.title)))


def is_first_document(page):
    return page.evaluate("'isFirstDocument' in window")


def test_runs_stop_and_edits_and_places_are_kept(lesson):
    first = cells(lesson)[0]
    first.start("print('spinning')\nwhile True: pass")
    expect(first.output).to_contain_text("spinning", timeout=60_000)
    lesson.evaluate("scrollTo({top: 900, behavior: 'instant'})")
    follow(lesson, SECOND)
    assert lesson.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
    assert cells(lesson)[0].run("print(6 * 7)").strip() == "42"  # It would queue behind the loop.

    lesson.go_back()
    expect_page(lesson, FIRST)
    lesson.wait_for_function("() => Math.abs(scrollY - 900) < 200")
    first.locator.scroll_into_view_if_needed()
    expect(first.editor).to_contain_text("spinning")
    assert is_first_document(lesson)


def test_progress_and_the_tutor_belong_to_the_new_page(lesson):
    ask = lesson.get_by_role("button", name="Ask about this lesson")
    ask.click()
    lesson.get_by_label("Your question").fill("Half a question")
    follow(lesson, SECOND)
    ask.click()
    expect(lesson.get_by_label("Your question")).to_have_value("")
    exercise = Exercise(lesson)
    exercise.use_solution()
    exercise.check(verdict="passed")
    expect(lesson.locator(".menu-lesson[aria-current]")).to_contain_text("Exercise 1/1")

    follow(lesson, FIRST)
    ask.click()
    expect(lesson.get_by_label("Your question")).to_have_value("Half a question")
    assert is_first_document(lesson)


def test_search_the_playground_and_the_home_page(lesson):
    lesson.get_by_role("link", name="Playground").first.click()
    expect(lesson.get_by_role("heading", level=1)).to_have_text("Playground")
    assert "done" in cells(lesson)[0].run("print('done')")
    lesson.locator(".brand").click()
    expect(lesson.locator("[data-continue]")).to_contain_text(FIRST.title)
    lesson.keyboard.press("/")
    lesson.keyboard.type("tool_use_id")
    lesson.locator("#search ol a").first.click()
    lesson.wait_for_function("() => CSS.highlights.get('match')?.size && scrollY > 0")
    assert is_first_document(lesson)


def test_back_and_forward_return_to_the_same_text(lesson):
    heading = lesson.locator("article h2").nth(1)
    top = "heading => Math.round(heading.getBoundingClientRect().top)"
    heading.evaluate("heading => heading.scrollIntoView()")
    before = heading.evaluate(top)
    follow(lesson, SECOND)
    for _ in range(2):
        lesson.go_back()
        expect_page(lesson, FIRST)
        expect(cells(lesson)[0].button("Run")).to_be_attached()
        assert abs(heading.evaluate(top) - before) < 5
        lesson.go_forward()
        expect_page(lesson, SECOND)
        expect(cells(lesson)[0].button("Run")).to_be_attached()
        assert lesson.evaluate("scrollY") == 0


def test_a_navigation_that_is_stopped_leaves_the_page_working(lesson, site_url):
    lesson.route(f"**/{SECOND.path}", lambda _: None)
    with lesson.expect_request(f"**/{SECOND.path}"):
        lesson.evaluate("address => { location.href = address }", site_url + SECOND.path)
    lesson.evaluate("window.stop()")
    assert cells(lesson)[0].run("print(6 * 7)").strip() == "42"
    assert lesson.url == site_url + FIRST.path and is_first_document(lesson)


def test_back_works_after_a_reload(lesson):
    follow(lesson, SECOND)
    lesson.reload()
    lesson.go_back()
    expect_page(lesson, FIRST)


def test_a_page_of_a_newer_deploy_is_loaded_in_the_ordinary_way(lesson):
    def newer(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace('"cells":"', '"cells":"new'))

    lesson.route(f"**/{SECOND.path}", newer)
    follow(lesson, SECOND)
    assert not is_first_document(lesson)
