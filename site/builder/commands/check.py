"""`py-agent-site check`: runs everything in a course, builds nothing, and lists each fault."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ..checks.attempts import faults_in
from ..checks.in_browser import faults_in_browser
from ..checks.survivors import survivor_faults
from ..course.cells import Cell
from ..course.exercise import Exercise
from ..course.links import resolve_links
from ..course.loading import Course
from ..course.programs import Recording
from ..course.selection import select
from ..record.packages import install_for_examples
from ..record.recording import record_all
from ..sources import BuildError


def check_course(course: Course, only: Sequence[str] = ()) -> list[BuildError]:
    """The faults of the whole course, or of the lessons and exercises that `only` names."""
    cells, exercises = select(course, only)
    faults = []
    try:
        resolve_links(course)
    except BuildError as fault:
        faults.append(fault)

    meant_to_fail = {cell.program: cell.options.fails for cell in cells}
    solutions = {exercise.solution: False for exercise in exercises}
    packages = install_for_examples(course, [*meant_to_fail, *solutions])
    recordings = record_all(meant_to_fail | solutions, packages)
    for cell in cells:
        faults += _example_faults(cell, recordings[cell.program])

    # The author cannot edit a lesson included from our course, whose own tests break its solutions.
    ours = {each.folder for page in course.pages if page.included for each in page.exercises}

    def exercise_faults(exercise: Exercise) -> list[BuildError]:
        return (
            faults_in(exercise, packages)
            or _solution_faults(exercise, recordings[exercise.solution])
            or ([] if exercise.folder in ours else survivor_faults(exercise, packages))
        )

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for found in pool.map(exercise_faults, exercises):
            faults += found
    return faults or faults_in_browser(course, only)


def _example_faults(cell: Cell, recording: Recording) -> list[BuildError]:
    try:
        cell.check(recording)
    except BuildError as fault:
        place = recording.crash_site(cell.folder)
        return [
            BuildError(f"{place.file}:{place.line}: It fails here.\n{fault}") if place else fault
        ]
    return []


def _solution_faults(exercise: Exercise, recording: Recording) -> list[BuildError]:
    """Run uses the practice script and not the checks, so a solution can pass and yet not run."""
    if not recording.failed and not recording.cut_short:
        return []
    place = recording.crash_site(*exercise.solution_folders)
    cause = recording.cut_short or recording.output.strip().rpartition("\n")[2]
    message = f"The solution passes its checks, but fails on the practice model: {cause}"
    return [(place or exercise.attempts[0].place).error(message)]
