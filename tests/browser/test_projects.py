"""The playground's projects: their files, their data, and taking one home."""

import hashlib
import json
import sqlite3
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import expect_code, open_tab, save_data
from tests.browser.driver import cells, playground
from tests.browser.mock_provider import store
from tests.browser.test_share import files_in, follow, fragment, share
from tests.browser.work_tools import (
    FILL_STORAGE,
    add_file,
    button,
    expect_alert,
    expect_tabs,
    new_project,
    open_files,
    page_violations,
    pick,
    saved_by,
    upload,
)

CSV = "\ufeffville,prix\r\nOrléans,3\r\n".encode()
KEYS = ["saved-in-settings", "sk-proj-Abc123_def456-ghi789jkl", "correct horse battery"]


@pytest.fixture
def cell(context, page, site_url):
    save_data(context)
    return playground(page, site_url)


def rename(scope, old, new):
    button(scope, f"Rename {old}").click()
    scope.locator(".name-field input").fill(new)
    scope.page.keyboard.press("Enter")


def test_files_are_added_renamed_deleted_and_started(cell):
    add_file(cell, " tools ")
    expect(cell.editor).to_be_focused()
    cell.set_code("print('in tools')")
    for name, message in [("TOOLS.py", "already has"), ("../up.py", "inside"), ("a?", "Windows")]:
        add_file(cell, name)
        expect_alert(cell, message)

    rename(cell.locator, "tools.py", "lib/first.py")
    expect(cell.button("Rename lib/first.py")).to_be_focused()
    cell.button("Delete lib/first.py").click()
    expect_tabs(cell, "playground.py", ".env")
    assert page_violations(cell.page) == []
    cell.button("Undo").click()
    cell.button("Delete playground.py").click()
    expect_alert(cell, "Choose another file")
    cell.locator.get_by_label("Start in").select_option("lib/first.py")
    cell.set_code("print('to be reset')")
    cell.button("Reset").click()

    cell.page.reload()
    expect_tabs(cell, "playground.py", "lib/first.py", ".env")
    assert cell.run() == "in tools\n"


def test_data_reaches_a_run_and_a_download_byte_for_byte_without_keys(cell):
    database = sqlite3.connect(":memory:")
    database.execute("create table t as select 42, randomblob(6000000)")
    data = {"prix d'été.csv": CSV, "shop.db": database.serialize(), "empty": b""}
    # As macOS names it, with the accents apart from their letters.
    sent = {name.replace("é", "e\u0301"): content for name, content in data.items()}
    keys = {"keys.txt": KEYS[1].encode(), "wide.txt": KEYS[1].encode("utf-16")}
    upload(cell, sent | keys | {"helper.py": b"\xef\xbb\xbfx = 1\r\n"})
    store(cell.page, py_agent_provider="anthropic", anthropic_api_key=KEYS[0])
    open_tab(cell, ".env")
    cell.set_code(f"DB_PASSWORD={KEYS[2]}\nCITY=Oslo\n")
    cell.page.reload()
    output = cell.run(f"""
        import hashlib, helper
        # {KEYS}
        for name in {list(data)}:
            print(hashlib.md5(open(name, "rb").read()).hexdigest())
    """)
    assert output.split() == [hashlib.md5(content).hexdigest() for content in data.values()]

    cell.button("Download").click()
    with zipfile.ZipFile(saved_by(cell.button("Project (.zip)"))) as archive:
        held = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    assert {name: held[name] for name in data} == data
    assert held["wide.txt"].decode("utf-16") == held["keys.txt"].decode()
    assert held["helper.py"] == b"x = 1\r\n"
    assert b"PY_AGENT_PROVIDER=anthropic" in held[".env.example"]
    assert held[".env.program"] == f"DB_PASSWORD={KEYS[2]}\nCITY=Oslo\n".encode()
    assert not [key for key in KEYS[:2] if key.encode() in b"".join(held.values())]
    status = cell.locator.locator(".cell-download")
    expect(status).to_contain_text("was removed")
    expect(status).to_contain_text("keys.txt: a key that starts with sk-p")

    url = share(cell)
    expect_alert(cell, "cannot carry data files")
    assert "shop.db" not in files_in(url)
    cell.page.goto(url)
    expect(cell.locator).to_contain_text("The link does not carry prix d'été.csv")


def test_a_lesson_cell_downloads_as_a_notebook(context, page, site_url):
    save_data(context)
    page.goto(site_url)
    cell = cells(page)[0]
    cell.set_code("print('as edited')")
    cell.button("Download").click()
    notebook = json.loads(saved_by(cell.button("Notebook (.ipynb)")).read_bytes())
    assert notebook["cells"][-1]["source"] == ["print('as edited')"]


def test_code_that_is_not_text_is_refused_and_a_replacement_can_be_undone(cell):
    upload(cell, {"a.csv": b"12"})
    pick(cell.button("Upload"), {"old.py": b"caf\xe9"})
    expect_alert(cell, "not UTF-8")
    upload(cell, {"a.csv": b"1234"})
    expect_alert(cell, "replaced the earlier a.csv")
    cell.button("Undo").click()
    expect_alert(cell, "undone")
    cell.page.reload()
    open_files(cell)
    expect(cell.locator.get_by_role("listitem").last).to_have_text("a.csv2 bytes")
    expect(cell.locator).not_to_contain_text("does not have the data")


def test_code_that_an_upload_replaces_outlasts_a_reload(cell):
    cell.set_code("print('mine')")
    upload(cell, {"playground.py": b"print('uploaded')"})
    cell.page.reload()
    expect(cell.editor).to_contain_text("uploaded")
    cell.button("Reset").click()
    expect(cell.editor).to_contain_text("Agent")
    button(cell.page, "Your work").click()
    expect(cell.page.get_by_role("dialog")).to_contain_text("Before playground.py was replaced")
    assert "print('mine')" in cell.page.evaluate("JSON.stringify(localStorage)")


def test_projects_are_made_renamed_switched_and_deleted(cell):
    page, dialog = cell.page, cell.page.get_by_role("dialog")
    cell.set_code("print('first')")
    new_project(cell, "OpenAI loop")
    expect_tabs(cell, "main.py", "tools.py", ".env")
    upload(cell, {"a.csv": CSV})
    rename(cell.locator, "main.py", "loop.py")
    expect(cell.button("Rename loop.practice.toml")).to_be_visible()
    cell.set_code("print('second')")

    button(page, "Projects").click()
    rename(dialog, "OpenAI loop", "<b>Mine</b>")
    button(dialog, "Delete <b>Mine</b>").click()
    expect(button(dialog, "Undo")).to_be_focused()
    assert page_violations(page) == []
    assert "second" not in page.evaluate("JSON.stringify(localStorage)")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("is back")
    page.reload()
    expect_code(cell, "second")
    expect(cell.locator).to_contain_text("1 data file")
    expect(cell.locator).not_to_contain_text("does not have the data")
    button(page, "Projects").click()
    dialog.get_by_role("button", name="Playground").first.click()
    expect_code(cell, "first")


def test_a_link_saved_as_a_project_still_spends_no_key(cell):
    store(cell.page, py_agent_provider="openai", openai_api_key="a-key-for-these-tests")
    follow(cell, fragment({"main.py": "print('sent')"}))
    cell.button("Save as a project").click()
    expect_alert(cell, "one of your projects")
    assert "#" not in cell.page.url
    cell.page.reload()
    expect_code(cell, "sent")
    expect(cell.locator.get_by_test_id("cell-model")).to_contain_text("Practice model")
    cell.button("Use OpenAI").click()
    expect(cell.locator).not_to_contain_text("came from a link")
    cell.page.reload()
    expect(cell.locator.get_by_test_id("cell-model")).to_contain_text("OpenAI")


def test_two_tabs_share_a_project_and_lose_nothing(context, site_url, cell):
    new_project(cell, "Empty project")
    other = playground(context.new_page(), site_url)
    add_file(cell, "a.py")
    expect_tabs(other, "main.py", "a.py", ".env")
    add_file(other, "b.py")
    expect_tabs(cell, "main.py", "a.py", "b.py", ".env")
    cell.set_code("'in a'")
    other.set_code("'in b'")
    open_tab(cell, "b.py")
    expect_code(cell, "in b")

    button(other.page, "Projects").click()
    button(other.page, "Delete Empty project").click()
    expect_alert(cell, "deleted in another tab")
    cell.button("Undo").click()
    open_tab(cell, "a.py")
    expect_code(cell, "in a")


def test_a_project_outlasts_full_storage(cell):
    expect(cell.editor).to_be_visible()
    cell.page.evaluate(FILL_STORAGE)
    new_project(cell, "Empty project")
    cell.set_code("'not lost'")
    add_file(cell, "more.py")
    expect_alert(cell, "storage is full")
    cell.page.evaluate("localStorage.clear()")
    cell.button("Save again").click()
    expect(cell.locator.get_by_role("alert")).to_have_count(0)
    cell.page.reload()
    expect_tabs(cell, "main.py", "more.py", ".env")
    expect_code(cell, "not lost")


def test_with_all_storage_blocked_a_dropped_file_still_reaches_a_run(context, page, site_url):
    context.add_init_script("""for (const name of ["localStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw Error() } })""")
    cell = playground(page, site_url)
    new_project(cell, "Empty project")
    dropped = page.evaluate_handle("""() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["dropped"], "a.txt"));
        return transfer;
    }""")
    cell.editor.dispatch_event("drop", {"dataTransfer": dropped})
    expect_alert(cell, "Uploaded a.txt")
    expect_alert(cell, "blocks storage")
    assert cell.run("print(open('a.txt').read())") == "dropped\n"
