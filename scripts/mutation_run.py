"""Break the library's core a line at a time, and list each break that no test notices.

python scripts/mutation_run.py                   the loop
python scripts/mutation_run.py FILE[:NAME,...]   a file, or some of its functions and classes

It exits with 1 if there are any. It needs `os.fork`, so it does not run on Windows.
"""

import ast
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

import pytest

from py_agent_site.checks.mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
TESTS = [
    f"tests/library/test_{name}.py" for name in ("loop", "agent", "memory", "failures", "approval")
]
# The wire format has no bearing on the core, so one of the three is enough.
OPTIONS = ["-x", "-k", "not [responses and not [messages and not load_nothing_heavy"]
TIME_LIMIT_SECONDS = 300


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
    for mutant in mutants_of(source):
        if not parts or any(mutant.line in span for span in spans):
            yield ROOT / name, mutant


def tests_pass(file: Path, source: str) -> bool:
    """Runs them in a fork of this process, in which `file` has this source."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        return compile(source, file, "exec") if Path(loader.path) == file else usual(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment]
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.alarm(TIME_LIMIT_SECONDS)
    os._exit(pytest.main([*OPTIONS, "--tb=no", "-p", "no:cacheprovider", *TESTS]))


def main(*targets: str) -> None:
    os.chdir(ROOT)
    for slow_to_import in ("openai.resources", "anthropic", "hypothesis", "genai_prices"):
        import_module(slow_to_import)
    mutants = [each for t in targets or ["py_agent/agent.py:loop"] for each in chosen_mutants(t)]
    file = mutants[0][0]
    if not tests_pass(file, file.read_text("utf-8")):
        sys.exit("The tests fail with nothing broken.")
    with multiprocessing.get_context("fork").Pool() as pool:
        passed = pool.starmap(tests_pass, [(f, mutant.source) for f, mutant in mutants], 1)
    for (file, mutant), is_unnoticed in zip(mutants, passed, strict=True):
        if is_unnoticed:
            print(f"{file.relative_to(ROOT)}:{mutant.line}: {mutant.before}\n    {mutant.after}")
    print(f"The tests noticed {passed.count(False)} of {len(mutants)} breaks.")
    sys.exit(any(passed))


if __name__ == "__main__":
    main(*sys.argv[1:])
