"""An example as a cell runs it: its files and the one that starts."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from ..locations import runner_module
from ..sources import Place, composed, first_place, read_text

SCRIPT_SUFFIX = ".practice.toml"
INPUT_SUFFIX = ".input.txt"


@dataclass(frozen=True)
class File:
    name: str
    text: str

    @property
    def hidden(self) -> bool:
        """Whether it goes to the run without getting a tab."""
        return self.name.endswith((SCRIPT_SUFFIX, INPUT_SUFFIX))


@dataclass(frozen=True)
class Program:
    entry: str
    files: tuple[File, ...]

    @property
    def texts(self) -> dict[str, str]:
        return {file.name: file.text for file in self.files}

    @property
    def imports(self) -> set[str]:
        """The top-level modules that it imports, other than its own."""
        return set(runner_module("imported").packages(self.texts, self.entry))

    @property
    def typed(self) -> str:
        """The lines that answer `input()` when nobody is at the keyboard."""
        return self.texts.get(str(PurePosixPath(self.entry).with_suffix(INPUT_SUFFIX)), "")

    def with_files(self, *files: File) -> Program:
        """A copy in which these files replace those of the same name."""
        new = {file.name: file for file in files}
        return replace(self, files=tuple(new.get(file.name, file) for file in self.files))


@dataclass(frozen=True)
class Recording:
    """What came of running a program."""

    output: str
    """Standard output and standard error, in the order written."""
    failed: bool = False
    cut_short: str = ""
    """The limit that ended the run, if one did."""
    first_request: str = field(default="", compare=False)
    """The format and the body of its first request to a model, as a JSON list."""

    def crash_site(self, *folders: Path) -> Place | None:
        """The innermost line of its traceback that is in the program's own files."""
        if not self.failed or self.cut_short:
            return None  # The program may have printed a traceback and then carried on.
        frames = re.findall(r'File "(.+?)", line (\d+)', self.output)
        return first_place([(name, int(line)) for name, line in reversed(frames)], folders)


def load_program(example: Path, entry: str = "main.py") -> Program:
    """The program in a file, or the one that starts at `entry` in a folder."""
    if example.is_dir():
        paths = [path for path in sorted(example.rglob("*")) if _is_published(path, example)]
        return Program(composed(entry), tuple(_load(path, example) for path in paths))
    paths = [example, example.with_suffix(SCRIPT_SUFFIX), example.with_suffix(INPUT_SUFFIX)]
    files = tuple(_load(path, example.parent) for path in paths if path.exists())
    return Program(composed(example.name), files)


def _is_published(path: Path, folder: Path) -> bool:
    # Leaving out dotfiles keeps an author's own `.env`, with its real keys, off the site.
    parts = path.relative_to(folder).parts
    private = any(p.startswith(".") or p == "__pycache__" for p in parts if p != ".env.example")
    return path.is_file() and not private


def _load(path: Path, folder: Path) -> File:
    tab = path.with_name(".env") if path.name == ".env.example" else path
    return File(composed(tab.relative_to(folder).as_posix()), read_text(path))
