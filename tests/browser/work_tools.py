"""What the tests of projects, downloads and exports have in common."""

from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations

FILL_STORAGE = "for (let n = 2 ** 23; n; n >>= 1) try { localStorage[n] = 'x'.repeat(n) } catch {}"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def pick(opener, files):
    """Choose these names and contents in the file dialog that a button opens."""
    with opener.page.expect_file_chooser() as chooser:
        opener.click()
    listed = [{"name": n, "mimeType": "", "buffer": content} for n, content in files.items()]
    chooser.value.set_files(listed)


def saved_by(opener):
    """The path of the file that pressing a button saves."""
    with opener.page.expect_download(timeout=60_000) as download:
        opener.click()
    return download.value.path()


def open_work(page):
    if not page.get_by_role("dialog").count():
        button(page, "Your work").click()
    return page.get_by_role("dialog")


def export(page):
    return saved_by(button(open_work(page), "Export")).read_bytes()


def bring_in(page, content, message):
    dialog = open_work(page)
    pick(button(dialog, "Import"), {"work.json": content})
    expect(dialog).to_contain_text(message)
    return dialog


def open_files(cell):
    toggle = cell.locator.get_by_role("button", name="Files").first
    if toggle.get_attribute("aria-expanded") == "false":
        toggle.click()


def add_file(cell, name):
    open_files(cell)
    cell.locator.get_by_label("New file").fill(name)
    cell.button("Add").click()


def upload(cell, files):
    open_files(cell)
    pick(cell.button("Upload"), files)
    expect_alert(cell, f"Uploaded {next(iter(files))[:3]}")


def expect_alert(cell, text):
    expect(cell.locator.get_by_role("alert").filter(has_text=text)).to_be_visible()


def expect_tabs(cell, *names):
    expect(cell.locator.get_by_role("tab")).to_have_text(names)


def new_project(cell, template):
    button(cell.page, "New project").click()
    cell.page.get_by_role("dialog").get_by_role("button", name=template).click()
    expect(cell.page.get_by_role("dialog")).to_have_count(0)


def page_violations(page):
    return axe_violations(page, None)
