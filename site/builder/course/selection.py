"""The part of a course that `py-agent-site check --only NAME` asks for."""

from collections.abc import Sequence
from pathlib import Path

from ..sources import BuildError, slugify
from .cells import Cell
from .exercise import Exercise
from .loading import Course


def select(course: Course, names: Sequence[str]) -> tuple[list[Cell], list[Exercise]]:
    """The examples and the exercises to run. No names stands for the whole course."""
    if not names:
        return course.recorded_cells, course.exercises
    # Only the last part counts, so that a path which the shell completed works too.
    wanted = {slugify(Path(name).name): name for name in names}
    cells: list[Cell] = []
    exercises: list[Exercise] = []
    known: set[str] = set()
    for lesson in course.lessons:
        page = lesson.page
        lesson_names = {lesson.slug, slugify(page.file.parent.name)}
        known |= lesson_names
        if lesson_names & wanted.keys():
            cells += [cell for cell in page.cells if cell.options.record]
        for exercise in page.exercises:
            exercise_names = {exercise.id, slugify(exercise.folder.name)}
            known |= exercise_names
            if (lesson_names | exercise_names) & wanted.keys():
                exercises.append(exercise)
    if unknown := [name for slug, name in wanted.items() if slug not in known]:
        lessons = ", ".join(lesson.slug for lesson in course.lessons) or "none"
        ids = ", ".join(exercise.id for exercise in course.exercises) or "none"
        raise BuildError(
            f"No lesson or exercise is called {unknown[0]}.\nLessons: {lessons}.\nExercises: {ids}."
        )
    return cells, exercises
