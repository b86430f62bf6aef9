"""Loads an exercise's checks, plays each scenario, and words its result."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .failures import Failure, describe
from .importing import preload
from .running import Host, Program

CHECKS = "checks.py"
LONGEST_SENTENCE = 600
LONGEST_OUTPUT = 2000


@dataclass(frozen=True)
class Scenario:
    title: str
    play: Callable[[Program], None]


@dataclass(frozen=True)
class Result:
    """`web/src/exercise/check.ts` reads this."""

    title: str
    passed: bool = False
    expected: str = ""
    happened: str = ""
    output: str = ""
    file: str = ""
    line: int = 0
    """With `file`, a place in the learner's code or, if `broken`, in the checks."""
    advice: str = ""
    """The message of the expected mistake that fits."""
    broken: bool = False


def scenario(title: str) -> Callable[[Callable[[Program], None]], Scenario]:
    """Marks a function as a scenario. The learner sees `title` beside its result."""
    if not isinstance(title, str):
        raise TypeError('Give the scenario a title: @scenario("What happens in it").')
    return lambda play: Scenario(title, play)


def grade(
    files: Mapping[str, str],
    entry: str,
    checks: str,
    mistakes: Sequence[Mapping[str, str]],
    host: Host,
) -> tuple[list[str], Iterator[Result]]:
    """The titles, once the packages are imported, and an iterator that plays each scenario."""
    try:
        titles = [each.title for each in _load(checks)]
    except Exception as error:
        return [CHECKS], iter([_broken(CHECKS, error)])
    preload(files)
    # The checks are loaded again for each scenario, so that not even their own state carries over.
    results = (_play(_load(checks)[n], Program(files, entry, host)) for n in range(len(titles)))
    return titles, (_advised(result, mistakes) for result in results)


def _load(checks: str) -> list[Scenario]:
    sys.modules["grading"] = sys.modules[__name__.rpartition(".")[0]]
    names: dict[str, Any] = {"__name__": "checks"}
    exec(compile(checks, CHECKS, "exec", dont_inherit=True), names)
    scenarios = [value for value in names.values() if isinstance(value, Scenario)]
    if not scenarios:
        raise ValueError('There is no scenario. Put @scenario("A title") above a function.')
    return scenarios


def _play(scenario: Scenario, program: Program) -> Result:
    try:
        scenario.play(program)
        if not program.outputs:
            raise ValueError(f"“{scenario.title}” never calls program.run().")
    except Failure as failure:
        output = "".join(program.outputs[-1:]).rstrip()
        return Result(
            scenario.title,
            expected=_shortened(failure.expected),
            happened=_shortened(failure.happened),
            output="…" * (len(output) > LONGEST_OUTPUT) + output[-LONGEST_OUTPUT:],
            file=failure.file,
            line=failure.line,
        )
    except Exception as error:
        return _broken(scenario.title, error)
    return Result(scenario.title, passed=True)


def _broken(title: str, error: Exception) -> Result:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == CHECKS]
    line = lines[-1] if lines else getattr(error, "lineno", None) or 1
    expected = "The exercise's own checks can judge this program."
    return Result(title, False, expected, describe(error), file=CHECKS, line=line, broken=True)


def _advised(result: Result, mistakes: Sequence[Mapping[str, str]]) -> Result:
    if result.passed or result.broken:
        return result
    report = f"{result.title} {result.expected} {result.happened}"
    fitting = (m for m in mistakes if re.search(m["when"], report, re.IGNORECASE | re.DOTALL))
    return replace(result, advice=next((mistake["message"] for mistake in fitting), ""))


def _shortened(text: str) -> str:
    return text[:LONGEST_SENTENCE] + "…" * (len(text) > LONGEST_SENTENCE)
