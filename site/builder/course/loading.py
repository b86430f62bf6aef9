"""Loads a course folder: its settings, home page, playground, lessons and glossary."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from ..sources import Place, Strict, parse_yaml, read_text
from .cells import Cell, CellOptions, make_cell
from .device_models import DeviceModel
from .exercise import Exercise
from .exercise_fence import place_exercises
from .lesson_folders import LessonFolder, included, lesson_folders
from .markdown import Text, parse_line, parse_text
from .programs import File, Program
from .quiz import Question, load_quiz
from .settings import (
    PartEntry,
    Settings,
    load_device_models,
    load_settings,
    place_of,
    settings_file,
)
from .templates import load_templates

WORDS_PER_MINUTE = 200
CODE_LINES_PER_MINUTE = 40


class FrontMatter(Strict):
    title: str = Field(min_length=1)
    overview: str = ""
    takeaways: list[str] = []


@dataclass(frozen=True)
class Page:
    """The home page, the glossary, or the text of a lesson."""

    path: str
    """From the site's top folder: empty, or like `lessons/memory/`."""
    file: Path
    title: str
    overview: Text
    body: Text
    takeaways: tuple[Text, ...] = ()
    quiz: tuple[Question, ...] = ()
    exercises: tuple[Exercise, ...] = ()
    included: bool = False
    """Whether it is one of our pages, in a course that may lack the others."""

    @property
    def id(self) -> str:
        """How the ids of its cells start."""
        return self.path.rstrip("/") or "home"

    @property
    def texts(self) -> list[Text]:
        quiz = (text for question in self.quiz for text in question.texts)
        tasks = (text for each in self.exercises for text in (each.task, *each.hints))
        return [self.overview, self.body, *tasks, *self.takeaways, *quiz]

    @property
    def cells(self) -> list[Cell]:
        """The cells of examples. Each exercise has its own."""
        return [cell for text in self.texts for cell in text.cells]


@dataclass(frozen=True)
class Lesson:
    number: int
    """Its place in the course, from 1."""
    slug: str
    page: Page
    part: PartEntry | None
    minutes: int


@dataclass(frozen=True)
class Course:
    folder: Path
    settings: Settings
    examples: Path
    home: Page
    playground: Cell
    lessons: tuple[Lesson, ...]
    templates: list[dict[str, object]]
    glossary: Page | None
    device_models: tuple[DeviceModel, ...]

    @property
    def pages(self) -> list[Page]:
        pages = [self.home, *(lesson.page for lesson in self.lessons)]
        return [*pages, self.glossary] if self.glossary else pages

    @property
    def cells(self) -> list[Cell]:
        return [self.playground, *(cell for page in self.pages for cell in page.cells)]

    @property
    def recorded_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.options.record]

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for page in self.pages for exercise in page.exercises]


def load_course(folder: Path) -> Course:
    settings = load_settings(folder)
    examples = (folder / settings.examples).resolve()
    ours = included(settings.include, place_of("include", folder))
    own_glossary = folder / "glossary.md"
    glossary = _load_page("glossary/", own_glossary, examples) if own_glossary.exists() else None
    if ours.glossary and not glossary:
        glossary = replace(_load_page("glossary/", ours.glossary, examples), included=True)
    return Course(
        folder,
        settings,
        examples,
        _load_home(folder / "home.md", settings, examples),
        _load_playground(place_of("playground", folder), settings, examples),
        _load_lessons([*ours.lessons, *lesson_folders(folder, examples)], settings),
        load_templates(settings.templates, settings_file(folder), examples),
        glossary,
        load_device_models(settings, folder),
    )


def _load_home(file: Path, settings: Settings, examples: Path) -> Page:
    if file.exists():
        return _load_page("", file, examples)
    overview = parse_line(settings.description, Place(file))
    return Page("", file, settings.title, overview, Text("", Place(file), []))


def _load_playground(place: Place, settings: Settings, examples: Path) -> Cell:
    if settings.playground:
        options = CellOptions(example=settings.playground, title="Playground", id="main")
        return make_cell(options, place, examples)
    empty = File("main.py", "")
    options = CellOptions(example=empty.name, title="Playground", id="main", record=False)
    program = Program(empty.name, (empty,))
    return Cell(place, options.id, options, program, examples, (empty,), empty.name, {})


def _load_lessons(folders: list[LessonFolder], settings: Settings) -> tuple[Lesson, ...]:
    parts = sorted(settings.parts, key=lambda part: part.first_lesson)
    lessons: dict[str, Lesson] = {}
    for folder in sorted(folders, key=lambda folder: folder.order):
        slug, file, quiz = folder.slug, folder.path / "lesson.md", folder.path / "quiz.toml"
        if slug in lessons:
            other = lessons[slug].page.file.parent
            raise Place(file).error(f"{other} is also published at lessons/{slug}/. Rename one.")
        questions = load_quiz(quiz, folder.examples) if quiz.exists() else ()
        page = _load_page(f"lessons/{slug}/", file, folder.examples, questions)
        page = replace(page, included=folder.included)
        part = next((part for part in reversed(parts) if part.first_lesson <= folder.order), None)
        lessons[slug] = Lesson(len(lessons) + 1, slug, page, part, _minutes(page))
    return tuple(lessons.values())


def _load_page(path: str, file: Path, examples: Path, quiz: tuple[Question, ...] = ()) -> Page:
    source = read_text(file)
    match = re.match(r"(\s*---[ \t]*\n)(.*?)^---[ \t]*$", source, re.DOTALL | re.MULTILINE)
    if not match:
        raise Place(file).error("Start with front matter: `title: ...` between two lines of ---.")
    start = Place(file).below(match[1].count("\n"))
    front = parse_yaml(FrontMatter, match[2], start)

    def line(text: str, *key: str | int) -> Text:
        return parse_line(text, start.at(match[2], *key))

    body = parse_text(source[match.end() :], Place(file).below(match[0].count("\n")), examples)
    takeaways = tuple(line(text, "takeaways", n) for n, text in enumerate(front.takeaways))
    overview = line(front.overview, "overview")
    exercises = place_exercises(body, examples, path.startswith("lessons/"))
    page = Page(path, file, front.title, overview, body, takeaways, quiz, exercises)
    cells: dict[str, Cell] = {}
    for cell in page.cells:
        if cells.setdefault(cell.id, cell) is not cell:
            raise cell.place.error(f"This page already has a cell for {cell.id}. Add an `id`.")
    return page


def _minutes(page: Page) -> int:
    words = sum(len(text.plain.split()) for text in (page.overview, page.body, *page.takeaways))
    shown = [tab for cell in page.cells for tab in cell.tabs if tab.name == cell.active]
    lines = sum(tab.text.count("\n") for tab in shown)
    return max(1, math.ceil(words / WORDS_PER_MINUTE + lines / CODE_LINES_PER_MINUTE))
