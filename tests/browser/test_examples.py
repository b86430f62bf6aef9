"""Runs every cell of every page, and checks it against the same statements as in CPython."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Cell, Exercise
from tests.course import CELLS_BY_PAGE, COURSE, EXPECTED, assert_prints, name_of

EXERCISES = {page.path: page.exercises for page in COURSE.pages}
PATHS = [path for path, cells in CELLS_BY_PAGE.items() if cells]


def run_the_examples(page, sources):
    examples = map(Cell, page.locator(".cell:not([data-exercise])").all())
    for cell, source in zip(examples, sources, strict=True):
        cell.locator.scroll_into_view_if_needed()
        cell.start()
        for line in source.program.typed.splitlines():
            field = cell.locator.locator("input:enabled")
            field.fill(line)
            field.press("Enter")
            expect(cell.output).to_contain_text(line)
        expected = EXPECTED[name_of(source)]
        assert_prints(cell.finish(timeout=180_000), expected)
        expect(cell.calls).to_have_count(expected["steps"])


@pytest.mark.parametrize("path", PATHS)
def test_every_cell_prints_what_is_stated(path, page, site_url):
    page.goto(site_url + path)
    run_the_examples(page, CELLS_BY_PAGE[path])


@pytest.mark.parametrize("path", list(filter(EXERCISES.get, PATHS)))
def test_every_solution_passes_on_the_page_too(path, page, site_url):
    page.goto(site_url + path)
    exercises = EXERCISES[path]
    for source in exercises:
        exercise = Exercise(page, source.id)
        exercise.use_solution()
        exercise.check(verdict="passed")
        expect(page.locator(f"#{source.anchor} .when-passed")).to_be_visible()
    score = re.compile(rf"Quiz 0/\d Exercises? {len(exercises)}/{len(exercises)}")
    expect(page.locator("#menu [aria-current=page]")).to_contain_text(score)
