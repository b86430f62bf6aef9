"""How a scenario fails: with what was expected, and what happened instead."""

import traceback
from dataclasses import dataclass
from pathlib import Path

from ... import newer_python


@dataclass(eq=False)
class Failure(BaseException):
    """It is raised inside the program too, where `except Exception` must not catch it."""

    expected: str
    happened: str
    file: str = ""
    """With `line`, the place in the learner's code, if one is to blame."""
    line: int = 0


def expect(condition: object, expected: str, happened: str) -> None:
    """Ends the scenario unless `condition` is true. Both texts are whole sentences."""
    if not condition:
        raise Failure(expected, happened)


def describe(error: BaseException) -> str:
    """The last line of a traceback, which has the "Did you mean" that `str(error)` lacks."""
    # With no frames to show, the sandbox need not fetch the source of each library.
    report = traceback.TracebackException.from_exception(error, limit=0, lookup_lines=False)
    lines = [line for line in report.format_exception_only() if not line.startswith("  ")]
    name = type(error).__name__
    summary = name + "".join(lines).partition(name)[2].rstrip()
    return f"{summary}\n{newer_python.explain(error)}".rstrip()


def place_of(error: BaseException, folder: Path) -> tuple[str, int]:
    """The innermost file and line in `folder` that an error came through."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    for file, line in reversed(places):
        if Path(file).is_relative_to(folder):
            return Path(file).relative_to(folder).as_posix(), line or 1
    return "", 0
