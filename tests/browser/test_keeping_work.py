"""Nothing that the site does changes or drops a learner's work."""

import base64
import json
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations, expect_code, open_tab
from tests.browser.driver import playground
from tests.browser.mock_provider import store
from tests.browser.small_course import first_cell, show
from tests.browser.test_share import files_in, share
from tests.browser.test_work import edit, stored, work_file
from tests.browser.work_tools import (
    FILL_STORAGE,
    add_file,
    bring_in,
    button,
    expect_alert,
    expect_tabs,
    export,
    new_project,
    open_work,
    upload,
)

KEY = "sk-proj-Abc123_def456-ghi789jkl"
MAIN = "edits:playground/main:main.py"
FREE_STORAGE = "for (let n = 2 ** 23; n; n >>= 1) delete localStorage[n]"


@pytest.fixture
def cell(page, course):
    opened = playground(page, course.url)
    expect(opened.editor).to_be_visible()
    return opened


def take_the_files(page, file):
    dialog = bring_in(page, file, "Choose what to keep")
    dialog.get_by_label("Take the file's").check()
    button(dialog, "Finish the import").click()
    expect(dialog).to_contain_text("Imported")


def test_an_export_loses_keys_alone_and_lists_them(cell):
    database = sqlite3.connect(":memory:")
    database.execute("create table t as select 'a key: ' || ? || '.', 42", [KEY])
    store(cell.page, gemini_api_key="saved-in-settings")
    upload(cell, {"shop.db": database.serialize()})
    code = f'cache_key = "weather-oslo-2024-01"\na = "{KEY}"\nb = "saved-in-settings"\n'
    cell.set_code(code)

    file = export(cell.page)
    expect(open_work(cell.page).get_by_role("status").get_by_role("listitem")).to_have_text(
        [
            "Playground: main.py, line 2: a key that starts with sk-p",
            "Playground: main.py, line 3: your saved key for Gemini",
            "shop.db: a key that starts with sk-p",
        ]
    )
    work = json.loads(file)
    cleaned = code.replace(KEY, "KEY_REMOVED").replace("saved-in", "gemini-key-from")
    assert work["items"][MAIN]["value"]["text"] == cleaned
    database.deserialize(base64.b64decode(*work["uploads"].values()))
    [(text, number)] = database.execute("select * from t")
    assert (text.replace("_", ""), number) == ("a key: KEYREMOVED.", 42)
    bring_in(cell.page, file, "already has all")


def test_the_learner_sees_each_likely_secret_of_a_link_and_can_keep_it(cell):
    code = 'cache_key = "weather-oslo-2024-01"\n'
    cell.set_code(f"{code}# {KEY}")
    open_tab(cell, ".env")
    cell.set_code("TOKEN_LIMIT=500\nDB_PASSWORD=1234\n")
    assert files_in(share(cell)) == {
        "main.py": 'cache_key = "KEY_REMOVED"\n# KEY_REMOVED',
        ".env": "TOKEN_LIMIT=500\nDB_PASSWORD=\n",
    }
    expect(cell.locator.get_by_role("checkbox")).to_have_count(2)
    expect_alert(cell, "main.py, line 2: a key")
    assert axe_violations(cell.page) == []

    cell.locator.get_by_label("Keep weather-oslo-2024-01 in main.py").check()
    link = cell.locator.get_by_test_id("share-url")
    expect(link).not_to_have_value("")
    assert files_in(link.input_value()) == {
        "main.py": f"{code}# KEY_REMOVED",
        ".env": "TOKEN_LIMIT=500\nDB_PASSWORD=\n",
    }


def test_an_import_can_be_undone_after_a_reload_data_and_all(cell):
    page = cell.page
    new_project(cell, "Empty project")
    upload(cell, {"a.csv": b"older"})
    older = json.loads(export(page))
    older["items"]["completed:one"] = {"version": 1, "value": True}
    page.keyboard.press("Escape")
    upload(cell, {"a.csv": b"newer"})
    expect_alert(cell, "replaced the earlier")
    cell.set_code(f"'newer', '{KEY}'")
    before, exported = stored(page), json.loads(export(page))

    take_the_files(page, json.dumps(older).encode())
    page.reload()
    button(open_work(page), "Undo the import").click()
    expect(open_work(page)).to_contain_text("The import was undone.")
    assert stored(page) == before
    assert json.loads(export(page))["uploads"] == exported["uploads"]


def test_undoing_an_import_keeps_what_was_written_before_it_and_since(cell):
    cell.set_code("'before'")
    take_the_files(cell.page, work_file({MAIN: edit("'imported'")}, course="agents"))
    cell.page.keyboard.press("Escape")
    cell.set_code("'since'")
    dialog = open_work(cell.page)
    button(dialog, "Undo the import").click()
    expect(dialog.locator(".work-loose li")).to_contain_text("'before'")
    cell.page.reload()
    expect_code(cell, "'since'")


def test_a_double_click_acts_once(cell):
    page, dialog = cell.page, cell.page.get_by_role("dialog")
    button(page, "New project").click()
    dialog.get_by_role("button", name="Empty project").dblclick()
    expect(dialog).to_have_count(0)
    for name in ("a.py", "b.py"):
        add_file(cell, name)
        expect(cell.button(f"Delete {name}")).to_be_visible()
    cell.button("Delete a.py").dblclick(delay=100)
    expect_tabs(cell, "main.py", "b.py", ".env")

    file = export(page)
    page.keyboard.press("Escape")
    cell.set_code("'later'")
    bring_in(page, file, "Choose what to keep").get_by_label("Keep both").check()
    button(dialog, "Finish the import").dblclick()
    expect(dialog).to_contain_text("Imported 1 project.")
    assert len([key for key in stored(page) if ":projects:" in key]) == 2


@pytest.mark.parametrize(
    ("choice", "shown", "kept"),
    [("this tab's", "'held on'", "'saved'"), ("the other tab's", "'saved'", "'held on'")],
)
def test_unsaved_work_never_replaces_another_tabs(context, course, cell, choice, shown, kept):
    other = playground(context.new_page(), course.url)
    cell.page.evaluate(FILL_STORAGE)
    cell.set_code("'held'")
    expect_alert(cell, "storage is full")
    cell.page.evaluate(FREE_STORAGE)
    other.set_code("'saved'")
    expect_alert(cell, "another tab has saved")
    cell.set_code("'held on'")
    assert "held" not in str(stored(cell.page))

    cell.button(f"Use {choice} version").click()
    for tab in (cell, other):
        expect_code(tab, shown)
    expect(open_work(other.page).locator(".work-loose li")).to_contain_text(kept)


def test_files_that_two_tabs_added_are_both_kept(context, course, cell):
    other = playground(context.new_page(), course.url)
    cell.page.evaluate(FILL_STORAGE)
    add_file(cell, "held.py")
    expect_alert(cell, "storage is full")
    cell.page.evaluate(FREE_STORAGE)
    add_file(other, "saved.py")
    cell.button("Use this tab's version").click()
    expect_tabs(other, "main.py", "held.py", ".env", "saved.py")


def test_an_unticked_lesson_stays_unticked(page, course):
    show(course, "a.py", "")
    first_cell(page, course)
    complete = page.get_by_label("Lesson complete")
    page.get_by_role("button", name="Your program").click()
    expect(complete).to_be_checked()
    complete.uncheck()
    for option in ("The provider", "Your program"):
        page.get_by_role("button", name=option).click()
        expect(page.get_by_role("button", name=option, pressed=True)).to_be_visible()
        expect(complete).not_to_be_checked()


def test_typing_in_a_file_with_crlf_changes_nothing_else(cell):
    cell.set_code("a = 1\nb = 2\n")
    take_the_files(cell.page, work_file({MAIN: edit("a = 1\r\nb = 2\r\n")}, course="agents"))
    cell.page.keyboard.press("Escape")
    cell.editor.press("ControlOrMeta+End")
    cell.page.keyboard.insert_text("c")
    assert json.loads(export(cell.page))["items"][MAIN]["value"]["text"] == "a = 1\r\nb = 2\r\nc"


def test_an_export_that_was_saved_in_another_encoding_is_refused(cell):
    text = work_file({MAIN: edit("ZOE")}, course="agents").decode().replace("ZOE", "Zoë")
    for encoding in ("cp1252", "utf-16"):
        cell.page.reload()
        bring_in(cell.page, text.encode(encoding), "not UTF-8")
