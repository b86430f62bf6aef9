"""Describes an exception for the page, with the learner's own frames first."""

import traceback
from pathlib import Path
from typing import Any

from . import newer_python
from .packages import imports
from .program import FOLDER

FRAMES_SHOWN = 20
CHARACTERS_SHOWN = 20_000

_RUNNER = str(Path(__file__).parent)


def describe(error: BaseException) -> dict[str, Any]:
    """The fields of a `traceback` event."""
    # An error is shown at once, without fetching the source of each library that it came through.
    imports.fetches_source = False
    report = traceback.TracebackException.from_exception(error)
    imports.fetches_source = True
    while report.stack and report.stack[0].filename.startswith(_RUNNER):
        del report.stack[0]

    frames = [_frame(f.filename, f.lineno, f.name, f.line) for f in report.stack]
    if isinstance(error, SyntaxError):
        frames.append(_frame(error.filename, error.lineno, "<module>", error.text))
    name = type(error).__name__
    # This has Python's "Did you mean" and any notes, which `str(error)` lacks.
    summary = "".join(line for line in report.format_exception_only() if not line.startswith("  "))
    message = summary.partition(": ")[2].strip() + _advice(error)
    return {
        "name": name,
        "message": message[:CHARACTERS_SHOWN],
        "frames": [frame for frame in frames if frame][-FRAMES_SHOWN:],
        "detail": "".join(report.format())[-CHARACTERS_SHOWN:],
    }


def _frame(file: str | None, line: int | None, function: str, text: str | None) -> object:
    if not file or not Path(file).is_relative_to(FOLDER):
        return None
    name = Path(file).relative_to(FOLDER).as_posix()
    return {"file": name, "line": line or 1, "function": function, "text": (text or "").strip()}


def _advice(error: BaseException) -> str:
    """A next step for errors that a laptop would not have given."""
    if needs := newer_python.explain(error):
        return f"\n{needs}"
    if isinstance(error, ModuleNotFoundError) and error.name in imports.missing_packs:
        return f"\nWithout JSPI, this browser needs `import {error.name}` in the program itself."
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        return (
            "\nIf it is a pure-Python package, install it at the top of the program:\n"
            f'import micropip\nawait micropip.install("{error.name}")'
        )
    if isinstance(error, MemoryError):
        return "A program can use up to 1 GB of memory here."
    if isinstance(error, RuntimeError) and "start new thread" in str(error):
        return "\nPython in a browser has no threads. Use asyncio to do several things at once."
    return ""
