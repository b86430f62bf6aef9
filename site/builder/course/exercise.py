"""An exercise's folder. docs/authoring.md describes its files."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from ..sources import Place, Strict, composed, parse_toml, read_text, slugify
from .cells import Cell, CellOptions, make_cell
from .markdown import Text, parse_text
from .programs import File, Program, load_program


class VariantEntry(Strict):
    """The solution, with a change to one file."""

    # The white space at the ends of a piece of code matters.
    model_config = ConfigDict(str_strip_whitespace=False)

    file: str = ""
    edit: list[tuple[str, str]] = []
    code: str | None = None

    @model_validator(mode="after")
    def is_one_change(self) -> Self:
        if bool(self.edit) == (self.code is not None):
            raise ValueError('Give either `edit = [["old", "new"]]` or the whole file as `code`.')
        return self


class MistakeEntry(VariantEntry):
    when: str = Field(min_length=1)
    message: str = Field(min_length=1)

    @field_validator("when")
    @classmethod
    def is_a_pattern(cls, when: str) -> str:
        try:
            re.compile(when)
        except re.error as error:
            raise ValueError(f"`when` is not a regular expression: {error}.") from None
        return when


class HarmlessEntry(Strict):
    """Changes to a line of the solution that leave it right."""

    file: str = ""
    line: str
    becomes: list[str] = Field(min_length=1)
    reason: str = ""  # `check` asks for it. The site can be built without.


class ExerciseFile(Strict):
    title: str = Field(min_length=1)
    id: str = ""
    entry: str = "main.py"
    tabs: list[str] = []
    highlight: str | dict[str, str] = ""
    hints: list[str] = []
    mistakes: list[MistakeEntry] = []
    alternatives: list[VariantEntry] = []
    cheats: list[VariantEntry] = []
    harmless: list[HarmlessEntry] = []


@dataclass(frozen=True)
class Attempt:
    """A program that a learner might write, and the verdict that it must get."""

    name: str
    place: Place
    program: Program
    passes: bool
    advice: str = ""


@dataclass(frozen=True)
class Exercise:
    id: str
    """Unique in its lesson. It names saved work."""
    folder: Path
    task: Text
    cell: Cell
    hints: tuple[Text, ...]
    solution: Program
    checks: str
    mistakes: list[dict[str, str]]
    attempts: tuple[Attempt, ...]
    harmless: tuple[tuple[Place, HarmlessEntry], ...]

    @property
    def title(self) -> str:
        return self.cell.options.title

    @property
    def anchor(self) -> str:
        return f"exercise-{self.id}"

    @property
    def solution_folders(self) -> list[Path]:
        """Where the solution's files are. Those that it does not change are the starter's."""
        return [self.folder / "solution", self.folder / "starter"]

    @property
    def changes(self) -> list[tuple[File, list[int]]]:
        """Each file that the solution changes, with the lines that are new in it."""
        starter = self.cell.program.texts
        changed = [file for file in self.solution.files if starter[file.name] != file.text]
        return [(file, _new_lines(starter[file.name], file.text)) for file in changed]

    def data(self) -> dict[str, object]:
        """What the page's script needs, besides the cell's own data."""
        solution = {file.name: file.text for file, _ in self.changes}
        return {"checks": self.checks, "mistakes": self.mistakes, "solution": solution}


def load_exercise(folder: Path, examples: Path) -> Exercise:
    file = folder / "exercise.toml"
    source = read_text(file)
    entry = parse_toml(ExerciseFile, source, Place(file))
    at = partial(Place(file).at, source)
    id = slugify(entry.id or folder.name)
    shown = entry.model_dump(include={"title", "entry", "tabs", "highlight"})
    options = CellOptions(example="starter", id=f"exercises/{id}", record=False, **shown)
    cell = make_cell(options, Place(file), folder, source)
    solved = _solved_files(folder / "solution", cell)
    starter, solution = cell.program, cell.program.with_files(*solved)
    mistakes = [{"when": m.when, "message": " ".join(m.message.split())} for m in entry.mistakes]
    attempts = [
        Attempt("The solution", Place(folder / "solution" / solved[0].name), solution, True),
        Attempt("The starter", Place(folder / "starter" / starter.entry), starter, False),
    ]
    for kind in ("mistakes", "alternatives", "cheats"):
        for n, variant in enumerate(getattr(entry, kind)):
            program = _varied(solution, variant, at(kind, n))
            advice = mistakes[n]["message"] if kind == "mistakes" else ""
            name = f"This {kind.removesuffix('s')}"
            attempts.append(Attempt(name, at(kind, n), program, kind == "alternatives", advice))

    task = parse_text(read_text(folder / "task.md"), Place(folder / "task.md"), examples)
    hints = tuple(parse_text(hint, at("hints"), examples) for hint in entry.hints)
    checks = read_text(folder / "checks.py")
    harmless = tuple((at("harmless", n), mark) for n, mark in enumerate(entry.harmless))
    return Exercise(
        id, folder, task, cell, hints, solution, checks, mistakes, tuple(attempts), harmless
    )


def _solved_files(folder: Path, cell: Cell) -> tuple[File, ...]:
    files = load_program(folder).files if folder.is_dir() else ()
    if not files:
        raise Place(folder).error("Put the solved version of each file that changes in here.")
    for file in files:
        if file.name not in (tab.name for tab in cell.tabs):
            message = "The starter has no tab of this name, so a learner could not write it."
            raise Place(folder / file.name).error(f"{message} Add the file to starter/.")
    return files


def _varied(solution: Program, variant: VariantEntry, place: Place) -> Program:
    name, texts = composed(variant.file) or solution.entry, solution.texts
    if name not in texts:
        raise place.error(f"There is no {name}. Set `file` from: {', '.join(texts)}.")
    text = texts[name] if variant.code is None else variant.code
    for old, new in variant.edit:
        if (count := text.count(old)) != 1:
            raise place.error(f"{old!r} must be in the solution's {name} once, not {count} times.")
        text = text.replace(old, new)
    return solution.with_files(File(name, text))


def _new_lines(before: str, after: str) -> list[int]:
    changes = SequenceMatcher(None, before.split("\n"), after.split("\n")).get_opcodes()
    return [
        n + 1 for kind, _, _, start, end in changes if kind != "equal" for n in range(start, end)
    ]
