"""Reads a course's files, and reports a mistake in one by file and line."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError


class Strict(BaseModel):
    """The base of each model of what authors write. A misspelt key is an error, never ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class BuildError(Exception):
    """Something that the author can fix. The message says where and how."""


@dataclass(frozen=True)
class Place:
    file: Path
    line: int = 1

    def below(self, lines: int) -> Place:
        return Place(self.file, self.line + lines)

    def at(self, text: str, *path: str | int) -> Place:
        """Where a value is, in TOML or YAML text that starts here."""
        return self.below(_line_of(path, text))

    def error(self, message: str) -> BuildError:
        return BuildError(f"{self.file}:{self.line}: {message}")


def first_place(lines: Iterable[tuple[str, int]], folders: Sequence[Path]) -> Place | None:
    """The first of these file names and lines whose file is in one of the folders."""
    relative = ((name, line) for name, line in lines if not Path(name).is_absolute())
    places = (Place(folder / name, line) for name, line in relative for folder in folders)
    return next((place for place in places if place.file.is_file()), None)


def read_text(file: Path) -> str:
    """The file's text, without a byte order mark and with plain newlines."""
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise Place(file).error("This file is missing. Create it.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Place(file, line).error("This is not UTF-8 text. Save the file as UTF-8.") from None


def composed(name: str) -> str:
    """A name with each accented letter as one character. macOS often stores them as two."""
    return unicodedata.normalize("NFC", name)


def find(folder: Path, name: str) -> Path | None:
    """The file or folder `name` inside `folder`, however the accents in its name are stored."""
    for form in ("NFC", "NFD"):
        path = Path(os.path.normpath(folder.absolute() / unicodedata.normalize(form, name)))
        if path.is_relative_to(os.path.normpath(folder.absolute())) and path.exists():
            return path
    return None


def slugify(text: str) -> str:
    """Words for an address: lower case, without accents, joined by hyphens."""
    plain = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFD", text.lower()))
    return "-".join(re.findall(r"\w+", composed(plain)))


def parse_toml[Model: BaseModel](model: type[Model], text: str, start: Place) -> Model:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        offset = min(error.lineno - 1, text.rstrip().count("\n"))  # Not a blank line at the end.
        raise start.below(offset).error(f"This is not valid TOML: {error.msg}.") from None
    return _validate(model, data, text, start)


def parse_yaml[Model: BaseModel](model: type[Model], text: str, start: Place) -> Model:
    hint = ' Put "quotes" round text that holds a colon or starts with a symbol.'
    try:
        # This loader reads every value as text, so a title such as "No" or "1.0" stays one.
        data = yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = f"This is not valid YAML: {getattr(error, 'problem', error)}.{hint}"
        raise start.below(mark.line if mark else 0).error(message) from None
    return _validate(model, data or {}, text, start, hint)


def _validate[Model: BaseModel](
    model: type[Model], data: object, text: str, start: Place, hint: str = ""
) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the more useful report.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "this")
    message = {
        "missing": f"`{key}` is missing. Add it.",
        "extra_forbidden": f"`{key}` is not a known key here. Check its spelling.",
        "value_error": fault["msg"].removeprefix("Value error, "),
        "string_type": f"`{key}` must be text.{hint}",
    }.get(fault["type"], f"`{key}` is wrong: {fault['msg']}.")
    raise start.at(text, *fault["loc"]).error(message)


def _line_of(path: Sequence[str | int], text: str) -> int:
    """How many lines down TOML or YAML text a value such as `("questions", 2, "ask")` is.

    Neither parser keeps positions, so this follows the keys down the text as far as they go.
    """
    lines, line, key = text.split("\n"), 0, ""
    for part in path:
        if isinstance(part, str):
            key, skip = re.escape(part), 0
            pattern = rf"\s*({key}\s*[=:]|\[+(\w+\.)*{key}\])"
        else:
            skip, pattern = part, rf"\s*(- |\[\[(\w+\.)*{key}\]\])"
        found = [n for n in range(line, len(lines)) if re.match(pattern, lines[n])]
        if skip >= len(found):
            break
        line = found[skip]
    return line
