"""Export and import of all work."""

import base64
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.cell_tools import expect_code, open_tab, save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import store
from tests.browser.work_tools import (
    FILL_STORAGE,
    bring_in,
    button,
    expect_alert,
    export,
    new_project,
    open_work,
    page_violations,
    saved_by,
    upload,
)

KEYS = ["saved-in-settings", "AQ.Ab8RN6abcdefghij.klmnop", "correct horse battery"]
EDIT = "edits:playground/main:playground.py"


@pytest.fixture
def cell(context, page, site_url):
    save_data(context)
    opened = playground(page, site_url)
    expect(opened.editor).to_be_visible()
    return opened


def work_file(items, **changes):
    head = {"format": "py_agent work", "version": 1, "course": "py-agent"}
    return json.dumps({**head, "items": items, "uploads": {}, **changes}).encode()


def edit(text, saved=1, version=1):
    return {"version": version, "saved": saved, "value": {"text": text, "original": ""}}


def stored(page):
    return page.evaluate("({...localStorage})")


def test_all_work_and_no_key_moves_to_another_browser(browser, site_url, cell):
    page, data = cell.page, bytes(range(256))
    new_project(cell, "Empty project")
    upload(cell, {"données 1.bin": data, "keys.txt": KEYS[1].encode()})
    cell.set_code(f"'mine', {KEYS}")
    open_tab(cell, ".env")
    cell.set_code(f"DB_PASSWORD={KEYS[2]}")
    others = {
        "py_agent:py-agent:completed:first-agent": '{"version": 1, "value": true}',
        "py_agent:py-agent:some-later-kind:x": '{"version": 3, "value": [1]}',
    }
    store(page, openai_api_key=KEYS[0], **others)
    file = export(page)
    expect(open_work(page)).to_contain_text("keys.txt: a key that starts with AQ.A")
    assert not [key for key in KEYS[:2] if key.encode() in file]
    assert list(map(base64.b64decode, json.loads(file)["uploads"].values())) == [
        data,
        b"KEY_REMOVED".ljust(len(KEYS[1]), b"_"),
    ]
    bring_in(page, file, "already has all")

    with browser.new_context(
        service_workers="block", viewport={"width": 360, "height": 640}
    ) as new:
        save_data(new)
        phone = new.new_page()
        phone.goto(site_url)
        button(phone, "Menu").click()
        as_notepad_saves = "\ufeff" + json.dumps(json.loads(file), indent=1).replace("\n", "\r\n")
        bring_in(
            phone, as_notepad_saves.encode(), "Imported 1 project, 1 completed lesson, 1 other item"
        )
        expect(phone.locator("[data-progress-text]")).to_contain_text("1 of")
        again = json.loads(export(phone))
        assert again | {"exported": ""} == json.loads(file) | {"exported": ""}
        moved = playground(phone, site_url)
        expect_code(moved, "'mine'")
        expect(moved.locator).to_contain_text("2 data files")


def test_an_import_asks_and_keeps_newer_work_unless_told(cell):
    cell.set_code("'newer'")
    done = {"completed:memory": {"version": 1, "value": True}}
    older = work_file({EDIT: edit("'older'"), **done})
    before = stored(cell.page)
    dialog = bring_in(cell.page, older, "Choose what to keep")
    assert stored(cell.page) == before
    assert page_violations(cell.page) == []
    button(dialog, "Finish the import").click()
    expect(dialog).to_contain_text("Imported 1 completed lesson.")
    assert "newer" in stored(cell.page)[f"py_agent:py-agent:{EDIT}"]

    bring_in(cell.page, older, "Choose what to keep").get_by_label("Take the file's").check()
    store(cell.page, **{f"py_agent:py-agent:{EDIT}": json.dumps(edit("'in another tab'", 2))})
    button(dialog, "Finish the import").click()
    expect(dialog).to_contain_text("changed in another tab")
    dialog.get_by_label("Take the file's").check()
    button(dialog, "Finish the import").click()
    button(dialog, "Close").click()
    expect_code(cell, "older")


def test_both_versions_of_a_project_can_be_kept(cell):
    new_project(cell, "Empty project")
    cell.set_code("'earlier'")
    file = export(cell.page)
    cell.page.keyboard.press("Escape")
    cell.set_code("'later'")
    dialog = bring_in(cell.page, file, "Choose what to keep")
    dialog.get_by_label("Keep both").check()
    button(dialog, "Finish the import").click()
    expect(dialog).to_contain_text("Imported 1 project.")
    button(dialog, "Close").click()
    expect_code(cell, "later")
    button(cell.page, "Projects").click()
    dialog.get_by_role("button", name="(imported)").first.click()
    expect_code(cell, "earlier")


def test_a_bad_file_says_what_is_wrong_and_changes_nothing(cell, tmp_path):
    good = {"edits:home/a:a.py": edit("")}
    climbing = {"name": "../a.py", "text": "", "hidden": False, "highlight": []}
    project = {"title": "", "entry": "../a.py", "files": [climbing], "uploads": []}
    before = stored(cell.page)
    for content, message in [
        (work_file(good)[:-9], "incomplete or damaged"),
        (b"PK\x03\x04", "not a file of exported work"),
        (work_file(good, version=2), "newer version"),
        (b'{"cells": []}', "not a file of exported work"),
        (b"", "incomplete or damaged"),
        (work_file(good, course="other"), 'another course, "other"'),
        (work_file(good | {EDIT: edit(5)}), "incomplete or damaged"),
        (work_file(good | {EDIT: edit("", version=2)}), "newer version"),
        (work_file({"projects:playground/a": {"version": 1, "value": project}}), "damaged"),
        (work_file(good | {EDIT: edit("x" * 6_000_000)}), "storage is full"),
    ]:
        dialog = bring_in(cell.page, content, message)
        assert stored(cell.page) == before
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(300_000_001)
    dialog.locator("input[type=file]").set_input_files(tmp_path / "huge.json")
    expect(dialog).to_contain_text("over 300 MB")


def test_work_that_could_not_be_saved_can_be_exported(cell):
    cell.page.evaluate(FILL_STORAGE)
    cell.set_code("'only in the page'")
    expect_alert(cell, "storage is full")
    cell.button("Export my work").click()
    assert b"only in the page" in saved_by(button(cell.page, "Export")).read_bytes()


def test_any_text_comes_through_an_import_and_an_export(cell):
    numbers = iter(range(1000))

    @settings(
        derandomize=True, deadline=None, max_examples=6, suppress_health_check=list(HealthCheck)
    )
    @given(st.text(), st.text())
    def check(name, text):
        key = f"edits:home/{next(numbers)}:{name}.py"
        bring_in(cell.page, work_file({key: edit(text)}), "Imported")
        assert json.loads(export(cell.page))["items"][key] == edit(text)

    check()
