"""Our own course, and what examples.toml says that its examples do."""

import tomllib
from pathlib import Path

from py_agent_site.course.loading import load_course

COURSE = load_course(Path(__file__).parents[1] / "site/course")
EXPECTED = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))
CELLS_BY_PAGE = {"playground/": [COURSE.playground]} | {p.path: p.cells for p in COURSE.pages}


def name_of(cell):
    """The path of the cell's entry file in examples/."""
    example, entry = cell.options.example, cell.program.entry
    return example if example.endswith(".py") else f"{example}/{entry}"


def assert_prints(output, expected):
    rest = output
    for text in expected["prints"]:
        _, found, rest = rest.partition(text)
        assert found, f"{text!r} is missing or out of order in:\n{output}"
