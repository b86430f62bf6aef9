"""Break the library's core a line at a time, and list each break that no test notices.

python scripts/mutation_run.py                       the loop
python scripts/mutation_run.py FILE[:NAME,...] ...   files, or some of their functions and classes

It exits with 1 if there are any. It needs `os.fork`, so it does not run on Windows.
"""

import ast
import gc
import multiprocessing
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib.machinery import SourceFileLoader
from io import StringIO
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

from py_agent_site.checks.mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
TESTS = [
    f"tests/library/test_{name}.py"
    for name in ("loop", "agent", "hooks", "history", "memory", "failures", "approval")
]
OPTIONS = ["-xq", "-p", "no:cacheprovider"]
# The wire format has no bearing on the core, so one of the three is enough.
SELECTION = "not [responses] and not [messages] and not load_nothing_heavy"
LIKELIEST = 4
"""How many tests get a turn of their own, so that most breaks need only one file of tests."""
SECONDS_PER_TEST = 10
"""A break can make a test wait for ever. That counts as noticed, and is reported."""


def chosen_mutants(target: str) -> Iterator[tuple[Path, Mutant]]:
    name, _, parts = target.partition(":")
    source = (ROOT / name).read_text("utf-8")
    spans = [
        range(node.lineno, (node.end_lineno or 0) + 1)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.stmt) and getattr(node, "name", None) in parts.split(",")
    ]
    if parts and not spans:
        sys.exit(f"{name} defines none of these: {parts}.")
    unbroken = without_types(source)
    for mutant in mutants_of(source):
        is_chosen = not parts or any(mutant.line in span for span in spans)
        if is_chosen and without_types(mutant.source) != unbroken:
            yield ROOT / name, mutant


def without_types(source: str) -> str:
    """A dataclass does not enforce the types of its fields. Those are for mypy to check."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.AnnAssign):
            node.annotation = ast.Constant(None)
        elif isinstance(node, ast.TypeAlias):
            node.value = ast.Constant(None)
    return ast.dump(tree)


class Survey:
    """A pytest plugin that notes which tests run each line."""

    def __init__(self) -> None:
        self.tests: list[str] = []
        self.tests_at: dict[tuple[str, int], set[str]] = defaultdict(set)

    def pytest_runtestloop(self) -> None:
        tool, event = sys.monitoring.COVERAGE_ID, sys.monitoring.events.LINE
        sys.monitoring.use_tool_id(tool, "mutation run")
        sys.monitoring.register_callback(tool, event, self.note)
        sys.monitoring.set_events(tool, event)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tests.append(nodeid)
        sys.monitoring.restart_events()

    def pytest_sessionfinish(self) -> None:
        sys.monitoring.free_tool_id(sys.monitoring.COVERAGE_ID)

    def note(self, code: CodeType, line: int) -> object:
        if code.co_filename.startswith(str(ROOT / "py_agent")):
            self.tests_at[code.co_filename, line].update(self.tests[-1:])
        return sys.monitoring.DISABLE


class Trial:
    """A pytest plugin that runs these tests in this order, in a process that it can end."""

    def __init__(self, tests: list[str], position: Any) -> None:
        self.tests, self.position = tests, position

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self.tests]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.position.value = self.tests.index(nodeid)
        signal.alarm(SECONDS_PER_TEST)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        if nodeid == self.tests[-1]:
            os._exit(0)  # Tidying up would take longer than the tests, and count against the last.

    def pytest_exception_interact(self) -> None:
        os._exit(1)


def first_to_fail(tests: list[str], file: Path, source: str) -> str | None:
    """Runs them in a fork of this process, in which `file` has this source."""
    position = multiprocessing.RawValue("i")
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code == -signal.SIGALRM:
            print(f"{tests[position.value]} ran out of time.", flush=True)
        return tests[position.value] if code else None
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        return compile(source, file, "exec") if Path(loader.path) == file else usual(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment]
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    os._exit(pytest.main([*OPTIONS, "--tb=no", *files], [Trial(tests, position)]))


def is_noticed(file: Path, mutant: Mutant, survey: Survey) -> bool:
    # A line that runs only on import, such as a constant, can matter to any test.
    reaching = survey.tests_at[str(file), mutant.line] or set(survey.tests)
    tests = [test for test in survey.tests if test in reaching]
    for batch in filter(None, (tests[:LIKELIEST], tests[LIKELIEST:])):
        if failed := first_to_fail(batch, file, mutant.source):
            # The next break is close to this one, so this test is likely to notice it too.
            survey.tests.sort(key=lambda test: test != failed)
            return True
    return False


def surveyed() -> Survey:
    """Also leaves the SDKs loaded and used once, so that no fork has to do that again."""
    survey, sys.dont_write_bytecode = Survey(), False
    with redirect_stdout(StringIO()) as report:
        failed = pytest.main([*OPTIONS, "-k", SELECTION, *TESTS], [survey])
    if failed:
        sys.exit(f"{report.getvalue()}\nThe tests fail with nothing broken.")
    for name in [name for name in sys.modules if name.split(".")[0] in ("py_agent", "tests")]:
        del sys.modules[name]
    gc.freeze()
    # A test that always failed in a fork would seem to notice every break.
    unbroken = ROOT / "py_agent/agent.py"
    if test := first_to_fail(survey.tests, unbroken, unbroken.read_text("utf-8")):
        sys.exit(f"{test} fails in a fork with nothing broken.")
    return survey


def main(*targets: str) -> None:
    os.chdir(ROOT)
    survey, missed = surveyed(), 0
    for target in targets or ["py_agent/agent.py:loop"]:
        noticed = []
        for file, mutant in chosen_mutants(target):
            noticed.append(is_noticed(file, mutant, survey))
            if not noticed[-1]:
                place = f"{file.relative_to(ROOT)}:{mutant.line}"
                print(f"{place}: {mutant.before}\n    {mutant.after}", flush=True)
        print(f"{target}: the tests noticed {sum(noticed)} of {len(noticed)} breaks.", flush=True)
        missed += noticed.count(False)
    sys.exit(missed > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
