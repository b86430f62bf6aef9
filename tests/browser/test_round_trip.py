"""A learner with no key passes an exercise, exports, erases everything and imports."""

import base64
import json

from playwright.sync_api import expect

from tests.browser.cell_tools import expect_code, open_tab, save_data
from tests.browser.driver import Cell, Exercise, playground
from tests.browser.work_tools import (
    bring_in,
    button,
    export,
    new_project,
    open_work,
    saved_by,
    upload,
)

AWKWARD = (
    '\ncache_key = "weather-oslo-2024-01"  \n'
    'if cache_key:\n\tapi_key = "0123456789abcdef0123"\t\n'
    "# Zoë, Zoe\u0308, 東京, 🙂, \u00a0, \\r\\n, sk-2024-01-invoice-000123\n\n\n"
)
ENV = "TOKEN_LIMIT=500\nDB_PASSWORD=correct horse battery \n"
DATA = {
    "invoices.csv": '\ufeffcountry,id\r\n"Turkey","INV-2024-00012345"\r\nCôte\t, \r\n'.encode(),
    "all.bin": bytes(range(256)),
}
CRLF = "import csv\r\n\r\nif csv:\r\n\tname = 'Zoë'  \r\n"


def copied(cell):
    cell.button("Copy").click()
    return cell.page.evaluate("navigator.clipboard.readText()")


def put(cell, text):
    """Unlike `set_code`, this leaves white space as it is."""
    cell.editor.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(text)


def test_the_same_code_comes_back_to_the_byte(context, page, site_url):
    save_data(context)
    context.grant_permissions(["clipboard-read"])
    lesson = f"{site_url}lessons/first-tool/"
    page.goto(lesson)
    assert Cell(page.get_by_test_id("cell").first).run()
    exercise = Exercise(page)
    exercise.check()
    exercise.use_solution()
    answer = copied(exercise) + AWKWARD
    put(exercise, answer)
    exercise.check(verdict="passed")

    project = playground(page, site_url)
    new_project(project, "Empty project")
    upload(project, DATA | {"windows.py": CRLF.encode()})
    open_tab(project, ".env")
    put(project, ENV)

    button(open_work(page), "Finish on this computer").click()
    file = saved_by(button(page, "Export")).read_bytes()
    button(page, "Erase keys and work").click()
    expect(page.get_by_role("heading", name="Finished")).to_be_visible()
    expect(open_work(page)).to_contain_text("Nothing saved yet")
    bring_in(page, file, "Imported")

    again = json.loads(export(page))
    assert again | {"exported": ""} == json.loads(file) | {"exported": ""}
    assert {base64.b64decode(data) for data in again["uploads"].values()} == {*DATA.values()}
    edits = [item["value"] for key, item in again["items"].items() if key.startswith("edits:")]
    assert {edit["text"] for edit in edits} == {answer, ENV, CRLF}
    page.goto(lesson)
    expect(exercise.locator).to_have_attribute("data-passed", "")
    expect(exercise.locator).to_contain_text("edited")
    assert copied(exercise) == answer
    playground(page, site_url)
    open_tab(project, "windows.py")
    expect_code(project, "name = 'Zoë'")
    open_tab(project, ".env")
    assert copied(project) == ENV
