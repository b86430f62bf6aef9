"""The `exercise` fence, which gives an exercise its place in a lesson."""

from pathlib import Path

from pydantic import Field

from ..sources import Place, Strict, composed, parse_toml
from .exercise import Exercise, load_exercise
from .markdown import Heading, Text


class ExerciseOptions(Strict):
    folder: str = Field(min_length=1)


def place_exercises(body: Text, examples: Path, is_lesson: bool) -> tuple[Exercise, ...]:
    """Loads the exercises of a page, and gives each fence its `block` and its `heading`."""
    home = body.start.file.parent / "exercises"
    folders = {composed(f.name): f for f in sorted(home.glob("[!._]*/")) if any(f.iterdir())}
    exercises: list[Exercise] = []
    anchors = {heading.anchor for heading in body.headings}
    for token in (token for token in body.tokens if "exercise" in token.meta):
        place: Place = token.meta["exercise"]
        if token.level or not is_lesson:
            raise place.error("An exercise belongs in a lesson, outside any box or list.")
        name = composed(parse_toml(ExerciseOptions, token.content, place.below(1)).folder)
        if name not in folders:
            known = ", ".join(folders) or "none"
            raise place.below(1).error(f"There is no {name} in {home}. It has: {known}.")
        exercise = token.meta["block"] = load_exercise(folders[name], examples)
        if exercise.anchor in anchors:
            raise place.error(f"This page already has #{exercise.anchor}. Remove or rename one.")
        anchors.add(exercise.anchor)
        token.meta["heading"] = Heading(2, f"Exercise: {exercise.title}", exercise.anchor)
        exercises.append(exercise)

    for name, folder in folders.items():
        if is_lesson and all(exercise.folder != folder for exercise in exercises):
            fence = f'Add a fence of the kind `exercise` that holds: folder = "{name}"'
            raise Place(body.start.file).error(f"This lesson never shows {folder}. {fence}")
    return tuple(exercises)
