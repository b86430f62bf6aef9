"""Grades an exercise's solution, starter, mistakes, alternatives and cheats in CPython."""

import json
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..course.exercise import Attempt, Exercise
from ..course.programs import Program
from ..record.process import TIME_LIMIT_SECONDS, bare_environment, path_to
from ..sources import BuildError, Place, first_place

Results = list[dict[str, Any]]
"""The fields of the grader's `Result`, for each scenario."""


def grade_programs(
    programs: Sequence[Program],
    checks: str,
    mistakes: Sequence[Mapping[str, str]] = (),
    time_limit: float = TIME_LIMIT_SECONDS,
    packages: Path | None = None,
    until_failure: bool = False,
) -> list[Results | str]:
    """Each program's results, or why it has none. One process serves as many as it survives.

    The time limit is for each scenario. `until_failure` skips those after the first that fails.
    """
    job = {
        "checks": checks,
        "mistakes": mistakes,
        "time_limit": time_limit,
        "until_failure": until_failure,
    }
    graded: list[Results | str] = []
    while waiting := programs[len(graded) :]:
        done = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.grader_host"],
            input=json.dumps(job | {"programs": list(map(asdict, waiting))}).encode(),
            capture_output=True,
            env=bare_environment() | path_to(packages),
        )
        # What a program writes straight to the process's output is no verdict.
        lines = [line for line in done.stdout.splitlines() if line.startswith(b'[{"title"')]
        graded += map(json.loads, lines)
        if len(lines) < len(waiting):
            graded.append(_ending(done.stderr.decode(errors="replace"), time_limit))
    return graded


def _ending(errors: str, time_limit: float) -> str:
    if re.search(r"Timeout \([\d:.]+\)!", errors):  # As `faulthandler` words it.
        return f"ran for more than {time_limit:g} seconds."
    return f"ended Python itself. {errors.strip().rpartition('\n')[2]}".strip()


def faults_in(exercise: Exercise, packages: Path | None = None) -> list[BuildError]:
    programs = [attempt.program for attempt in exercise.attempts]
    verdicts = grade_programs(programs, exercise.checks, exercise.mistakes, packages=packages)
    pairs = zip(exercise.attempts, verdicts, strict=True)
    faults = [fault for attempt, results in pairs if (fault := _fault(exercise, attempt, results))]
    # A fault in the checks shows in every attempt, and is worth reading once.
    return list({str(fault): fault for fault in faults}.values())


def _fault(exercise: Exercise, attempt: Attempt, results: Results | str) -> BuildError | None:
    place, name = attempt.place, attempt.name
    if isinstance(results, str):
        return place.error(f"{name} {results}")
    failed = [result for result in results if not result["passed"]]
    if broken := next((result for result in failed if result["broken"]), None):
        checks = Place(exercise.folder / "checks.py", broken["line"])
        return checks.error(f"The checks themselves failed. {broken['happened']}")
    if not failed:
        advice = "Add a scenario that it fails."
        return None if attempt.passes else place.error(f"{name} passes every scenario. {advice}")

    first = failed[0]
    account = f"“{first['title']}”\n    Expected: {first['expected']}"
    account += f"\n    What happened: {first['happened']}"
    if attempt.passes:
        if attempt.program is exercise.solution:
            blamed = [(first["file"], first["line"])]
            place = first_place(blamed, exercise.solution_folders) or place
        return place.error(f"{name} should pass, but fails {account}")
    # The learner is shown the first failure, so that is the one that must have the message.
    if attempt.advice and first["advice"] != attempt.advice:
        cause = (
            "An earlier mistake's `when` also fits" if first["advice"] else "`when` does not fit"
        )
        return place.error(f"{name} does not get its message. {cause} its failure in {account}")
    return None
