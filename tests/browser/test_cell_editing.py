"""A cell before it runs: its editor, saved edits and layout, in a small course of its own."""

import json
import re

import pytest
from playwright.sync_api import expect

from py_agent_site.render.site import build_site
from tests.browser.cell_tools import axe_violations, expect_code, open_tab, save_data
from tests.browser.driver import Cell
from tests.browser.work_tools import FILL_STORAGE
from tests.servers import serving_folder

MAIN = "from words import greeting\n\nprint(greeting)\n"
COURSE = {
    "course.toml": 'title = "Cells"\nid = "cells"\n',
    "examples/hello/main.py": MAIN,
    "examples/hello/words.py": 'greeting = "Hello from the build"\n',
    "examples/long.py": "".join(f"number_{n} = {n}\n" for n in range(80)),
    "examples/folded.py": "print('folded')\n",
    "lessons/01-cells/lesson.md": """---
title: Cells
---
```cell
example = "hello"
title = "Two files"
highlight = "3"
```
```cell
example = "long.py"
title = "A long one"
record = false
```
```cell
example = "folded.py"
title = "Folded away"
collapsed = true
record = false
```
""",
}
EDITOR_CHUNK = re.compile(r"/assets/editor-")


@pytest.fixture(scope="module")
def lesson_url(tmp_path_factory):
    course, out = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("site")
    for name, text in COURSE.items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text)
    build_site(course, out)
    with serving_folder(out) as origin:
        yield f"{origin}/lessons/cells/"


@pytest.fixture
def visit(context, lesson_url):
    """Opens the lesson, in a new tab unless it is given one, and gives its first cell."""
    save_data(context)

    def visit(page=None):
        page = page or context.new_page()
        page.goto(lesson_url, wait_until="commit")
        return Cell(page.get_by_test_id("cell").first)

    return visit


def saved_edits(page):
    return page.evaluate("Object.entries(localStorage).filter(([k]) => k.includes(':edits:'))")


def test_a_cell_at_rest(visit):
    cell = visit()
    expect(cell.editor).to_have_count(1)
    for name in ("Run", "Stop", "Share"):
        expect(cell.locator.get_by_role("button", name=name)).to_have_count(1)
    expect(cell.locator.locator(".cm-highlighted")).to_have_text("print(greeting)")
    expect(cell.locator.get_by_test_id("cell-model")).to_have_text("Practice model scripted")

    cell.locator.get_by_text("Recorded output of a scripted practice run").click()
    expect(cell.locator.locator("pre", has_text="Hello from the build")).to_be_visible()
    expect(cell.output).to_be_empty()
    assert axe_violations(cell.page) == []


def test_edits_last_and_reset_can_be_undone(visit):
    cell = visit()
    cell.set_code("print('mine')")
    open_tab(cell, "words.py")
    cell.set_code("greeting = 'also mine'")
    cell.page.reload()
    expect_code(cell, "print('mine')")

    cell.button("Reset").click()
    expect_code(cell, "print(greeting)")
    expect(cell.locator.locator(".cm-highlighted")).to_have_text("print(greeting)")
    assert saved_edits(cell.page) == []

    cell.button("Undo").click()
    expect_code(cell, "print('mine')")
    open_tab(cell, "words.py")
    expect_code(cell, "also mine")


def test_two_tabs_keep_each_others_edits(visit):
    first, second = visit(), visit()
    open_tab(second, "words.py")
    first.set_code("# from the first")
    second.set_code("# from the second")

    open_tab(second, "main.py")
    expect_code(second, "# from the first")
    open_tab(first, "words.py")
    expect_code(first, "# from the second")


def test_a_changed_original_is_announced_until_the_learner_decides(visit):
    cell = visit()
    cell.set_code("print('mine')")
    [(key, item)] = saved_edits(cell.page)
    older = json.loads(item)
    older["value"]["original"] = "of an older lesson"
    cell.page.evaluate("([key, item]) => localStorage[key] = item", [key, json.dumps(older)])
    cell.page.reload()
    cell.set_code("print('still mine')")
    expect(cell.locator).to_contain_text("has changed since you edited it")

    cell.button("Use the new original").click()
    expect_code(cell, "print(greeting)")
    cell.button("Undo").click()
    cell.button("Keep my version").click()
    cell.page.reload()
    expect_code(cell, "still mine")
    expect(cell.locator).not_to_contain_text("has changed")


def test_an_edit_from_a_newer_site_is_left_alone(visit):
    cell = visit()
    cell.set_code("print('mine')")
    [(key, _)] = saved_edits(cell.page)
    newer = json.dumps({"version": 99, "value": "unknown"})
    cell.page.evaluate("([key, item]) => localStorage[key] = item", [key, newer])
    cell.page.reload()
    expect(cell.locator.get_by_role("alert")).to_contain_text("newer version")
    cell.set_code("print('other')")
    cell.button("Reset").click()
    assert saved_edits(cell.page) == [[key, newer]]


def test_full_storage_is_reported_and_the_text_stays(visit):
    cell = visit()
    expect(cell.editor).to_be_visible()
    cell.page.evaluate(FILL_STORAGE)
    cell.set_code("print('precious')")
    expect(cell.locator.get_by_role("alert")).to_contain_text("storage is full")
    open_tab(cell, "words.py")
    open_tab(cell, "main.py")
    expect_code(cell, "precious")

    cell.page.evaluate("localStorage.clear()")
    cell.button("Save again").click()
    cell.page.reload()
    expect_code(cell, "precious")


def test_blocked_storage_is_reported(context, visit):
    context.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("denied", "SecurityError"); },
    })""")
    cell = visit()
    cell.set_code("print('precious')")
    expect(cell.locator.get_by_role("alert")).to_contain_text("blocks storage")
    expect_code(cell, "precious")


def test_the_keyboard_works_the_tabs_and_is_never_trapped(visit):
    cell = visit()
    keyboard = cell.page.keyboard
    cell.set_code("x = 1")
    keyboard.press("Tab")
    assert cell.editor.inner_text() == "    x = 1"
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()

    open_tab(cell, "main.py")
    keyboard.press("ArrowRight")
    expect_code(cell, "Hello from the build")


def test_copy_collapse_and_full_screen(context, visit):
    context.grant_permissions(["clipboard-read"])
    cell = visit()
    page = cell.page
    cell.button("Full screen").click()
    assert cell.locator.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    cell.button("Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == MAIN
    page.keyboard.press("Escape")
    expect(cell.button("Full screen")).to_be_visible()

    folded = Cell(page.get_by_test_id("cell").last)
    expect(folded.editor).to_be_hidden()
    folded.button("Expand").click()
    expect_code(folded, "folded")
    folded.button("Collapse").click()
    expect(folded.editor).to_be_hidden()
    expect(folded.button("Run")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1400])
def test_nothing_moves_as_the_cells_come_to_life(page, visit, width):
    def boxes():
        return [
            pytest.approx(figure.bounding_box(), abs=1)
            for figure in page.get_by_test_id("cell").all()
        ]

    def release(chunk):
        """Several chunks are named start, and the offline code's may be asked for at any time."""
        for route in [route for route in held if f"/assets/{chunk}-" in route.request.url]:
            held.remove(route)
            route.continue_()

    held = []
    page.set_viewport_size({"width": width, "height": 800})
    page.route(re.compile(r"/assets/(start|editor)-"), lambda route: held.append(route))
    with page.expect_request(re.compile("/assets/start-")):
        cell = visit(page)
    expect(page.locator(".cell-static")).to_have_count(3)
    built = boxes()

    with page.expect_request(EDITOR_CHUNK):
        release("start")
    expect(cell.button("Run")).to_be_visible()
    assert [box.expected for box in boxes()] == built

    release("editor")
    expect(page.get_by_role("textbox", name="Python code")).to_have_count(2)
    assert [box.expected for box in boxes()] == built


def test_run_does_not_wait_for_the_editor(page, visit):
    page.route(EDITOR_CHUNK, lambda route: route.abort())
    cell = visit(page)
    assert "Hello from the build" in cell.run()
    expect(cell.locator).to_contain_text("The editor could not be loaded")


def test_a_second_cell_queues_and_a_traceback_opens_its_file(visit):
    first = visit()
    second = Cell(first.page.get_by_test_id("cell").nth(1))
    open_tab(first, "words.py")
    first.set_code("input()\ngreeting = 1 / 0\n")
    open_tab(first, "main.py")
    first.start()
    first.expect_state("waiting")
    second.start()
    expect(second.locator).to_contain_text("Queued")

    first.output.get_by_role("textbox").press("Enter")
    assert "ZeroDivisionError" in first.finish("error")
    second.finish()
    first.output.get_by_role("link", name="words.py, line 2").click()
    expect(first.editor).to_be_focused()
    first.page.keyboard.insert_text("greeting = 'mended'")
    expect(first.editor.locator(".cm-line")).to_have_text(["input()", "greeting = 'mended'", ""])
