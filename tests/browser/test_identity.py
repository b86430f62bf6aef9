"""Saved edits stay with their cells when a course changes, and none is ever out of reach."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from py_agent_site.commands.new import new_course
from py_agent_site.render import site
from tests.browser.cell_tools import expect_code
from tests.browser.driver import Cell, Exercise, playground
from tests.browser.mock_provider import store
from tests.browser.small_course import first_cell, show
from tests.browser.test_formats import RESTORE, expect_all_the_work
from tests.browser.test_share import follow, fragment
from tests.browser.work_tools import (
    bring_in,
    button,
    expect_tabs,
    export,
    open_work,
    page_violations,
)

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = ROOT / "tests/formats/0.1.0"


def loose_code(page):
    return open_work(page).locator(".work-loose li")


@pytest.mark.parametrize("source", ["browser.json", "export.json"])
@pytest.mark.parametrize(
    ("code", "lines"),
    [("print('Hello')\n", []), ("print('Rewritten')\n", ['id = "hello"'])],
    ids=["no id", "id"],
)
def test_the_first_releases_work_opens_after_a_move(page, course, source, code, lines):
    show(course, "one/greeting.py", code, *lines)
    page.goto(course.url)
    sample = (FIRST_RELEASE / source).read_bytes()
    if source == "browser.json":
        page.evaluate(RESTORE, json.loads(sample))
    else:
        bring_in(page, sample, "Imported")
    expect_all_the_work(page, course.url)
    bring_in(page, (FIRST_RELEASE / "export.json").read_bytes(), "already has all")
    expect(loose_code(page)).to_have_count(0)


def test_an_edit_follows_a_cell_whose_example_is_renamed_and_rewritten(page, course):
    show(course, "a.py", "print('a')\n")
    first_cell(page, course).set_code("'mine'")
    show(course, "one/b.py", "print('b')\n")
    moved = first_cell(page, course)
    expect_code(moved, "'mine'")
    expect(moved.locator).to_contain_text("has changed since you edited it")


def test_an_exercise_keeps_its_code_and_its_pass_when_its_folder_is_renamed(page, course):
    shutil.rmtree(course.folder)
    new_course(course.folder)
    course.settings()
    lesson = course.folder / "lessons/01-a-first-tool"
    course.lesson('```exercise\nfolder = "loans"\n```\n', lesson.name)
    course.build()
    page.goto(f"{course.url}lessons/a-first-tool/")
    Exercise(page, "loans").set_code("'my answer'")
    store(page, **{"py_agent:agents:exercises:a-first-tool/loans": '{"version":1,"value":true}'})

    (lesson / "exercises/loans").rename(lesson / "exercises/books")
    course.lesson('```exercise\nfolder = "books"\n```\n', lesson.name)
    course.build()
    page.reload()
    expect_code(Exercise(page, "books"), "'my answer'")
    expect(page.locator(".cell[data-exercise=books]")).to_have_attribute("data-passed", "")


def test_an_edit_that_no_cell_claims_is_listed_copied_exported_and_opened(context, page, course):
    context.grant_permissions(["clipboard-read"])
    show(course, "a.py", "print('a')\n")
    first_cell(page, course).set_code("'<b>mine</b>'")
    course.lesson("No cells are left.")
    course.build()
    page.reload()

    assert b"<b>mine</b>" in export(page)
    loose_code(page).get_by_text("One · No cell shows this edit now").click()
    assert page_violations(page) == []
    button(page, "Copy a.py").click()
    assert page.evaluate("navigator.clipboard.readText()") == "'<b>mine</b>'"
    button(page, "Delete").click()
    expect(loose_code(page)).to_have_count(0)
    button(page, "Undo").click()
    loose_code(page).get_by_text("Try it").click()
    button(page, "Open as a project").click()
    project = Cell(page.get_by_test_id("cell"))
    expect_code(project, "'<b>mine</b>'")
    expect_tabs(project, "a.py", ".env")


def test_a_moved_edit_never_replaces_another(page, course):
    show(course, "one/greeting.py", "print('Hello')\n")
    first_cell(page, course).set_code("'made after the move'")
    page.evaluate(RESTORE, json.loads((FIRST_RELEASE / "browser.json").read_bytes()))
    page.reload()
    expect(loose_code(page)).to_contain_text("Zoë")
    expect_code(first_cell(page, course), "'made after the move'")


def test_changes_to_a_link_are_listed_with_the_rest_of_its_program(page, course):
    shared = playground(page, course.url)
    store(page, py_agent_provider="openai", openai_api_key="a-key-for-these-tests")
    follow(shared, fragment({"main.py": "'sent'", "tools.py": "'tools'"}, "From Ada"))
    expect_code(shared, "'sent'")
    shared.set_code("'changed'")
    playground(page, course.url)
    loose_code(page).get_by_text("From Ada").click()
    button(page, "Open as a project").click()
    expect_tabs(shared, "main.py", "tools.py", ".env")
    expect_code(shared, "'changed'")
    expect(shared.locator.get_by_test_id("cell-model")).to_contain_text("Practice model")


def test_reset_can_be_undone_after_a_reload_and_the_code_is_kept_after_that(page, course):
    own = playground(page, course.url)
    own.set_code("'a day of work'")
    own.button("Reset").click()
    page.reload()
    own.button("Undo").click()
    expect_code(own, "'a day of work'")

    own.button("Reset").click()
    own.set_code("'a new start'")
    own.button("Reset").click()
    own.button("Dismiss").click()
    page.reload()
    expect(own.editor).to_be_visible()
    expect(own.button("Undo")).to_have_count(0)
    expect(loose_code(page)).to_contain_text(["'a new start'", "'a day of work'"])


def test_every_edit_of_our_first_release_has_its_cell(page, course):
    """If this fails, a cell's `id` has changed, or a file was renamed and rewritten at once."""
    site.build_site(ROOT / "site/course", course.out)
    originals = json.loads((FIRST_RELEASE / "cells.json").read_bytes())
    page.goto(course.url)
    for_storage = {
        f"py_agent:py-agent:edits:{name}": json.dumps(
            {"version": 1, "value": {"text": f"# {name}", "original": original}}
        )
        for name, original in originals.items()
    }
    store(page, **for_storage)

    page.goto(f"{course.url}lessons/openai-loop/")
    loop = Cell(page.get_by_test_id("cell").filter(has_text="The whole loop"))
    expect_code(loop, "# lessons/openai-loop/openai_loop/main.py:main.py")
    [index] = course.out.glob("assets/cells-*.json")
    cells = json.loads(index.read_bytes())
    slots = {f"edits:{each['id']}:{file}" for each in cells for file in each["files"]}
    items = json.loads(export(page))["items"]
    shown = {item["value"]["text"] for key, item in items.items() if key in slots}
    assert [name for name in originals if f"# {name}" not in shown] == []
