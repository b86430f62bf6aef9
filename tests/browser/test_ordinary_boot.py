"""Every example also runs where no snapshot fits, and Python has to start the long way."""

import inspect
from pathlib import Path

import pytest

from tests.browser.driver import force_ordinary_boot, playground
from tests.browser.test_examples import run_the_examples
from tests.course import CELLS_BY_PAGE, EXPECTED, assert_prints, name_of

# A framework adapts itself as the program that imports it starts, so each needs a run of its own.
WITH_FRAMEWORKS = ["lessons/mcp/", "lessons/langchain/", "lessons/other-frameworks/"]

CHECK_EACH = """
for name, arguments, expected in examples:
    printed, steps = await run(*arguments)
    assert_prints(printed, expected)
    assert steps == expected["steps"], name
print(len(examples), "examples passed")
"""


@pytest.mark.parametrize("path", ["", *WITH_FRAMEWORKS])
def test_each_cell_of_a_page(path, page, site_url):
    force_ordinary_boot(page.context)
    page.goto(site_url + path)
    run_the_examples(page, CELLS_BY_PAGE[path])


def test_all_the_other_examples(page, site_url):
    """They share one start, since a start and the import of an SDK take half a minute."""
    examples = []
    for path, cells in CELLS_BY_PAGE.items():
        for cell in cells if path not in WITH_FRAMEWORKS else ():
            files = {file.name: file.text for file in cell.program.files}
            expected = {key: EXPECTED[name_of(cell)][key] for key in ("prints", "steps")}
            arguments = (cell.program.entry, files, cell.program.typed)
            examples.append((name_of(cell), arguments, expected))
    parts = [
        Path(__file__).with_name("run_in_turn.py").read_text("utf-8"),
        inspect.getsource(assert_prints),
        "examples = [\n{}\n]".format(",\n".join(map(repr, examples))),
        CHECK_EACH,
    ]
    force_ordinary_boot(page.context)
    cell = playground(page, site_url)
    cell.start("\n".join(parts))
    assert f"{len(examples)} examples passed" in cell.finish(timeout=600_000)
