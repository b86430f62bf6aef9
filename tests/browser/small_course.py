"""A course that builds in a moment because it runs no code, for tests of saved work."""

import shutil
from collections import defaultdict
from contextlib import contextmanager
from types import SimpleNamespace

from py_agent_site.render import assets, site
from tests.browser.driver import Cell
from tests.course_folder import QUIZ, CourseFolder, cell, no_runtime
from tests.servers import serving_folder

NOT_RUN = SimpleNamespace(output="")


@contextmanager
def serving_small_course(home, monkeypatch):
    monkeypatch.setattr(assets, "build_runtime", no_runtime)
    monkeypatch.setattr(site, "_record_examples", lambda _: defaultdict(lambda: NOT_RUN))
    course = CourseFolder(home / "source", home / "out")
    with serving_folder(course.build().out) as origin:
        course.url = f"{origin}/"
        yield course


def show(course, example, code, *lines):
    shutil.rmtree(course.folder / "examples", ignore_errors=True)
    course.write(f"examples/{example}", code)
    course.lesson(cell(example, "record = false", *lines))
    course.write("lessons/01-one/quiz.toml", QUIZ)
    course.build()


def first_cell(page, course):
    page.goto(f"{course.url}lessons/one/")
    return Cell(page.get_by_test_id("cell").first)
