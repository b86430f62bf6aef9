"""The `cell` and `listing` fences, which show real files from the examples folder."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pydantic import Field

from ..sources import Place, Strict, composed, find, parse_toml, read_text
from .programs import File, Program, Recording, load_program


class CellOptions(Strict):
    example: str = Field(min_length=1)
    title: str = Field(min_length=1)
    entry: str = "main.py"
    tabs: list[str] = []
    active: str = ""
    highlight: str | dict[str, str] = ""
    collapsed: bool = False
    fails: bool = False
    no_rule: bool = False
    needs_stronger_model: bool = False
    record: bool = True
    id: str = ""


class ListingOptions(Strict):
    file: str
    title: str = ""
    lines: str = ""
    highlight: str = ""


@dataclass(frozen=True)
class Cell:
    place: Place
    id: str
    """Unique on its page."""
    options: CellOptions
    program: Program
    folder: Path
    """Where the program's files are."""
    tabs: tuple[File, ...]
    active: str
    marked: dict[str, list[int]]

    def data(self, page_id: str, recording: Recording | None) -> dict[str, object]:
        """What the page's script needs to make it a live cell."""
        files = [*self.tabs, *(file for file in self.program.files if file.hidden)]
        return {
            "id": f"{page_id}/{self.id}",
            "title": self.options.title,
            "entry": self.program.entry,
            "files": [
                {
                    "name": file.name,
                    "text": file.text,
                    "hidden": file.hidden,
                    "highlight": self.marked.get(file.name, []),
                }
                for file in files
            ],
            "imports": sorted(self.program.imports),
            "active": self.active,
            "recorded": recording.output if recording else None,
            "collapsed": self.options.collapsed,
            "needsStrongerModel": self.options.needs_stronger_model,
        }

    def check(self, recording: Recording) -> None:
        """Stops the build unless the program ended as the cell says that it should."""
        if recording.cut_short:
            fault = f"{recording.cut_short}. Make it end sooner"
        elif recording.failed and not self.options.fails:
            fault = "failed. Fix it, or add `fails = true` to its cell if it is meant to fail"
        elif self.options.fails and not recording.failed:
            fault = "is meant to fail, but did not. Remove `fails = true` from its cell"
        else:
            return
        tail = "".join(f"\n    {line}" for line in recording.output[-4000:].splitlines()[-25:])
        ending = f" Its output ended:{tail}" if tail else ""
        raise self.place.error(f"The example {self.options.example} {fault}.{ending}")


@dataclass(frozen=True)
class Listing:
    title: str
    file: File
    shown: list[int]
    marked: list[int]


def parse_cell(body: str, start: Place, examples: Path) -> Cell:
    options = parse_toml(CellOptions, body, start)
    return make_cell(options, start, examples, body)


def make_cell(options: CellOptions, start: Place, examples: Path, body: str = "") -> Cell:
    at = partial(start.at, body)
    example = _find_example(examples, options.example, at("example"))
    program = load_program(example, options.entry)
    files = {file.name: file for file in program.files if not file.hidden}

    def tab(name: str, key: str) -> File:
        name = composed(name)
        if name not in files:
            known = ", ".join(files) or "none"
            raise at(key).error(f"{options.example} has no {name}. Set `{key}` from: {known}.")
        return files[name]

    order = [tab(name, "tabs") for name in options.tabs] + [tab(program.entry, "entry")]
    tabs = tuple(dict.fromkeys([*order, *files.values()]))
    active = tab(options.active or tabs[0].name, "active").name
    ranges = options.highlight
    marked = {
        composed(name): _line_numbers(lines, tab(name, "highlight"), at("highlight"))
        for name, lines in (ranges if isinstance(ranges, dict) else {active: ranges}).items()
    }
    folder = example if example.is_dir() else example.parent
    cell_id = options.id or composed((folder / program.entry).relative_to(examples).as_posix())
    return Cell(start, cell_id, options, program, folder, tabs, active, marked)


def parse_listing(body: str, start: Place, examples: Path) -> Listing:
    at = partial(start.at, body)
    options = parse_toml(ListingOptions, body, start)
    path = _find_example(examples, options.file, at("file"))
    if path.is_dir():
        raise at("file").error(f"{options.file} is a folder. Name one file in it.")
    file = File(composed(path.name).replace(".env.example", ".env"), read_text(path))
    shown = _line_numbers(options.lines, file, at("lines")) or list(range(1, _length(file) + 1))
    marked = _line_numbers(options.highlight, file, at("highlight"))
    return Listing(options.title, file, shown, marked)


def _find_example(examples: Path, name: str, place: Place) -> Path:
    path = find(examples, name)
    if not path:
        raise place.error(f"There is no {name} in {examples}. Check its name.")
    if path.name == ".env":
        raise place.error("A .env file can hold real keys, so it is never shown. Use .env.example.")
    return path


def _line_numbers(ranges: str, file: File, place: Place) -> list[int]:
    numbers: set[int] = set()
    for part in filter(str.strip, ranges.split(",")):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-\u2013]\s*(\d{1,9})\s*)?", part)
        if not match:
            raise place.error(f'"{ranges}" is not a list of lines. Write it like "4, 10-14".')
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= _length(file):
            message = f"{file.name} has lines 1-{_length(file)}, so {part.strip()} is out of range."
            raise place.error(message)
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def _length(file: File) -> int:
    return file.text.removesuffix("\n").count("\n") + 1
