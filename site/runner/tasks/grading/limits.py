"""Ends a program that would never end by itself, and stands in for its terminal."""

import io
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from .failures import Failure

# Counts and not seconds, so that a slow computer gives the same result as a fast one.
MOST_LINES = 500_000
MOST_CHARACTERS = 200_000

ENDS = "The program ends by itself."


class Guard:
    """Stops a program, and remembers why even if the program catches the exception."""

    def __init__(self) -> None:
        self.failure: Failure | None = None

    def stop(self, failure: Failure) -> NoReturn:
        self.failure = self.failure or failure
        raise self.failure

    @contextmanager
    def counting_lines(self, folder: Path) -> Iterator[None]:
        """A loop that this misses, such as one inside C code, is left to the host's clock."""
        lines, prefix = 0, str(folder)

        def on_call(frame: FrameType, event: str, argument: Any) -> Any:
            return on_line if frame.f_code.co_filename.startswith(prefix) else None

        def on_line(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal lines
            lines += 1
            if lines > MOST_LINES:
                happened = f"It ran {MOST_LINES:,} lines. Look for a loop that never ends."
                self.stop(Failure(ENDS, happened))
            return on_line

        before = sys.gettrace()
        sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(before)


class Screen(io.StringIO):
    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = guard

    def write(self, text: str) -> int:
        if self.tell() > MOST_CHARACTERS:
            happened = f"It printed {MOST_CHARACTERS:,} characters. Look for an endless loop."
            self._guard.stop(Failure(ENDS, happened))
        return super().write(text)

    def clear(self) -> None:
        if not self.closed:
            self.seek(0)
            self.truncate()

    def reconfigure(self, **settings: object) -> None:
        """Programs written for Windows often set the encoding, which text in memory has none of."""


class Keyboard(io.StringIO):
    """Types a scenario's lines, and shows each on the screen as a terminal would."""

    def __init__(self, lines: Iterable[str], screen: Screen) -> None:
        super().__init__()
        self._lines, self._screen = deque(lines), screen

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = f"{self._lines.popleft()}\n" if self._lines else ""
        self._screen.write(line)
        return line

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))
