"""Finish on this computer: what it warns of before it erases, and what Back shows afterwards."""

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import store
from tests.browser.small_course import first_cell, show
from tests.browser.work_tools import (
    FILL_STORAGE,
    bring_in,
    button,
    expect_alert,
    new_project,
    open_work,
    page_violations,
    saved_by,
    upload,
)
from tests.browsers import chromium_on_path, launch_with_back_forward_cache

# Runs before the site's own listeners, and its frame callback before the first paint.
RECORD_RESTORED_PAGE = """
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const record = () => {
      localStorage.seen = (localStorage.seen ?? "") + document.body.innerText;
    };
    record();
    requestAnimationFrame(record);
  });
  // A message would empty Chromium's cache, and there would be nothing to test.
  BroadcastChannel.prototype.postMessage = () => {};
"""


def open_finish(page):
    button(open_work(page), "Finish on this computer").click()
    return page.get_by_role("dialog", name="Finish on this computer")


def test_work_that_is_newer_than_the_export_is_pointed_out(context, page, course):
    playground(page, course.url).set_code("'exported'")
    other = playground(context.new_page(), course.url)
    dialog = open_finish(page)
    saved_by(button(dialog, "Export"))
    expect(button(dialog, "Erase keys and work")).to_be_visible()
    other.set_code("'written since'")
    expect(dialog.get_by_role("alert")).to_contain_text("changed since the export")
    expect(button(dialog, "Erase anyway")).to_be_visible()
    assert page_violations(page) == []
    assert b"written since" in saved_by(button(dialog, "Export")).read_bytes()
    expect(button(dialog, "Erase keys and work")).to_be_visible()


def test_work_that_only_another_tab_holds_is_pointed_out(context, page, course):
    other = playground(context.new_page(), course.url)
    other.page.evaluate(FILL_STORAGE)
    other.set_code("'only here'")
    expect_alert(other, "storage is full")
    page.goto(course.url)
    expect(open_finish(page).get_by_role("alert")).to_contain_text("Another tab has work")


def test_an_export_that_lacks_something_says_so_and_still_imports(page, course):
    own = playground(page, course.url)
    new_project(own, "Empty project")
    upload(own, {"marks.csv": b"ada,9"})
    store(page, **{"py_agent:agents:edits:home/a:a.py": '{"version": 1, "value": 5}'})
    page.evaluate("IDBFactory.prototype.open = () => { throw new Error('Disk fault.') }; 0")
    dialog = open_finish(page)
    file = saved_by(button(dialog, "Export")).read_bytes()
    expect(dialog.get_by_role("status").get_by_role("listitem")).to_contain_text(
        ["which is damaged", "The data of marks.csv"]
    )
    expect(button(dialog, "Erase anyway")).to_be_visible()
    page.reload()
    bring_in(page, file, "already has all")


def test_a_double_click_does_not_erase(page, course):
    playground(page, course.url).set_code("'my homework'")
    erase = button(open_finish(page), "Erase without exporting")
    erase.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert "my homework" in page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.skipif(not chromium_on_path(), reason="Only a full Chromium has the cache")
def test_back_never_shows_the_last_learners_page(playwright, course):
    show(course, "a.py", "print('a')\n")
    with launch_with_back_forward_cache(playwright) as browser:
        context = browser.new_context()
        save_data(context)
        context.add_init_script(RECORD_RESTORED_PAGE)
        page, watcher = context.new_page(), context.new_page()
        watcher.goto(f"{course.url}llms.txt")
        page.bring_to_front()
        first_cell(page, course).set_code("'private to Ada'")
        page.get_by_role("link", name="Playground").first.click()
        button(open_finish(page), "Erase without exporting").click()
        expect(page.get_by_role("heading", name="Finished")).to_be_visible()

        page.evaluate("history.back()")
        seen = watcher.wait_for_function(
            "'seen' in localStorage && [localStorage.seen]", polling=50
        )
        assert "private to Ada" not in seen.json_value()[0]
        page.wait_for_url("**/finished/", wait_until="commit")
        expect(page.get_by_role("heading", name="Finished")).to_be_visible()
        assert "private to Ada" not in watcher.evaluate("JSON.stringify(localStorage)")
