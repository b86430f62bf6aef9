"""Finds a course's lessons: its own folders, and those of ours that it includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..locations import OUR_COURSE
from ..sources import BuildError, Place, slugify
from .settings import load_settings

NAME = re.compile(r"(?:(\d{1,9})[-_]+)?(.*)")


@dataclass(frozen=True)
class LessonFolder:
    order: int
    slug: str
    path: Path
    examples: Path
    included: bool = False


@dataclass(frozen=True)
class Included:
    lessons: list[LessonFolder]
    glossary: Path | None


def lesson_folders(course: Path, examples: Path) -> Iterator[LessonFolder]:
    for folder in sorted((course / "lessons").glob("[!._]*/")):
        # An empty folder is what version control leaves behind, or a lesson not yet begun.
        if not any(folder.iterdir()):
            continue
        order, slug = _split(folder.name)
        if order is None or not slug:
            raise BuildError(f"{folder}: A lesson's folder needs a name like 01-first-agent.")
        yield LessonFolder(order, slug, folder, examples)


def included(names: list[str], place: Place) -> Included:
    """Our pages with these names. A number before a name replaces the one that we gave it."""
    if not names:
        return Included([], None)
    examples = (OUR_COURSE / load_settings(OUR_COURSE).examples).resolve()
    ours = {f.slug: replace(f, included=True) for f in lesson_folders(OUR_COURSE, examples)}
    orders = {slug: order for order, slug in map(_split, names)}
    for unknown in orders.keys() - {*ours, "all", "glossary"}:
        known = ", ".join(["all", *ours, "glossary"])
        raise place.error(f'"{unknown}" is none of the lessons to include. Choose from: {known}.')
    lessons = [
        folder if (order := orders.get(slug)) is None else replace(folder, order=order)
        for slug, folder in ours.items()
        if slug in orders or "all" in orders
    ]
    has_glossary = orders.keys() & {"all", "glossary"}
    return Included(lessons, OUR_COURSE / "glossary.md" if has_glossary else None)


def _split(name: str) -> tuple[int | None, str]:
    parts = NAME.fullmatch(slugify(name))
    assert parts
    return int(parts[1]) if parts[1] else None, parts[2]
