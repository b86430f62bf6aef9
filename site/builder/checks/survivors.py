"""Breaks an exercise's solution a line at a time. A broken copy that passes is a survivor."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from itertools import groupby
from pathlib import Path

from ..cache import digest, forget_unused, remembered
from ..course.exercise import Exercise
from ..course.programs import File, Program
from ..locations import CACHE, LIBRARY, RUNNER
from ..sources import BuildError, Place, composed
from .attempts import grade_programs
from .mutants import Mutant, mutants_of

SECONDS_FOR_A_SCENARIO = 20
"""Twice what the page allows, so a program that is stopped here would fail there too."""


def survivor_faults(exercise: Exercise, packages: Path | None = None) -> list[BuildError]:
    """Each survivor that is not marked as harmless, and each mark that is wrong."""
    try:
        survivors = survivors_of(exercise, packages)
    except BuildError as fault:
        return [fault]
    found = {(name, mutant.before, mutant.after) for name, mutant in survivors}
    faults, marked = [], set()
    for place, mark in exercise.harmless:
        name = composed(mark.file) or exercise.solution.entry
        if not mark.reason:
            faults.append(place.error("This mark has no `reason`. Say why the change is harmless."))
        for after in mark.becomes:
            marked.add((name, mark.line, after))
            if (name, mark.line, after) not in found:
                stale = (
                    f"This mark is out of date, so update or remove it. Either {name} no longer "
                    "has the line, or the change now fails a scenario."
                )
                faults.append(place.error(stale + _change(mark.line, [after])))

    unexplained = [(name, m) for name, m in survivors if (name, m.before, m.after) not in marked]
    for (name, _), group in groupby(unexplained, lambda each: (each[0], each[1].line)):
        faults.append(_survivor_fault(exercise, name, [mutant for _, mutant in group]))
    return faults


def broken_copies(exercise: Exercise) -> list[tuple[str, Mutant]]:
    """Each mutant, with its file's name. Only the lines that a learner must write are broken."""
    return [
        (file.name, mutant)
        for file, new_lines in exercise.changes
        if file.name.endswith(".py")
        for mutant in _mutants_in(file, exercise)
        if mutant.line in new_lines
    ]


def survivors_of(exercise: Exercise, packages: Path | None = None) -> list[tuple[str, Mutant]]:
    """Cached until the exercise's code, the grader or the library changes."""
    copies = broken_copies(exercise)
    programs = [exercise.solution.with_files(File(name, m.source)) for name, m in copies]
    inputs = [exercise.checks, list(map(asdict, programs)), str(packages), sys.version]
    inputs += map(version, ("openai", "anthropic", "pydantic"))
    grader = [RUNNER / part for part in ("imported.py", "program.py", "tasks/grading")]
    inputs.append(digest(LIBRARY, *grader, Path(__file__).parent))
    home = CACHE / "survivors" / exercise.id
    passed = remembered(home, inputs, lambda: _passes(programs, exercise, packages))
    forget_unused(home)
    return [copy for copy, survived in zip(copies, passed, strict=True) if survived]


def _mutants_in(file: File, exercise: Exercise) -> list[Mutant]:
    try:
        return mutants_of(file.text)
    except SyntaxError as error:  # In a file that no scenario imports.
        place = Place(exercise.folder / "solution" / file.name, error.lineno or 1)
        raise place.error(f"This is not valid Python: {error.msg}.") from None


def _passes(programs: Sequence[Program], exercise: Exercise, packages: Path | None) -> list[bool]:
    def grade_together(*batch: Program) -> list[bool]:
        verdicts = grade_programs(
            batch, exercise.checks, (), SECONDS_FOR_A_SCENARIO, packages, until_failure=True
        )
        return [not isinstance(each, str) and each[-1]["passed"] for each in verdicts]

    *passed, solution_still_passes = grade_together(*programs, exercise.solution)
    if solution_still_passes:
        return passed
    # A copy has damaged a library, so those after it may have failed through no fault of their own.
    if grade_together(exercise.solution) == [False]:
        message = f"The solution passed once, but not again in {SECONDS_FOR_A_SCENARIO} seconds."
        raise exercise.attempts[0].place.error(message)
    return [grade_together(program)[0] for program in programs]


def _survivor_fault(exercise: Exercise, name: str, mutants: Sequence[Mutant]) -> BuildError:
    before, afters = mutants[0].before, list(dict.fromkeys(mutant.after for mutant in mutants))
    mark = [
        "[[harmless]]",
        *([f"file = {_toml(name)}"] if name != exercise.solution.entry else []),
        f"line = {_toml(before)}",
        f"becomes = [{', '.join(map(_toml, afters))}]",
        'reason = ""',
    ]
    return Place(exercise.folder / "solution" / name, mutants[0].line).error(
        "The solution still passes every scenario with this line broken."
        f"{_change(before, afters)}\n"
        "  Add a scenario that it fails. Or, if it is still right, say why in exercise.toml:"
        + "".join(f"\n    {line}" for line in mark)
    )


def _change(before: str, afters: Sequence[str]) -> str:
    became = (f"\n    Became: {after or '(nothing)'}" for after in afters)
    return f"\n    Was:    {before}{''.join(became)}"


def _toml(text: str) -> str:
    """A TOML string. Code reads better in the kind that needs no escapes."""
    is_plain = text.isprintable() and "'" not in text
    return f"'{text}'" if is_plain else json.dumps(text, ensure_ascii=False)
