"""Builds a course of 250 lessons beside one of 25, each with its own example and exercise."""

import secrets
import shutil
import tempfile
import time
from pathlib import Path

from py_agent_site.commands.new import new_course
from py_agent_site.render.site import build_site

SIZES = (25, 250)


def _write_course(folder: Path, lessons: int) -> None:
    new_course(folder)
    [first] = (folder / "lessons").iterdir()
    for number in range(2, lessons + 1):
        lesson = shutil.copytree(first, first.with_name(f"{number}-lesson-{number}")) / "lesson.md"
        lesson.write_text(lesson.read_text().replace("opening_hours.py", f"{number}.py"))
        # No cache has seen it. It imports no SDK, whose second or so would hide all else.
        (folder / f"examples/{number}.py").write_text(f"print('{secrets.token_hex()}')\n" * 9)


def _seconds(folder: Path) -> float:
    started = time.perf_counter()
    build_site(folder, folder / "_site")
    return time.perf_counter() - started


def main() -> None:
    first, again = [], []
    with tempfile.TemporaryDirectory() as scratch:
        new_course(Path(scratch, "warm"))
        _seconds(Path(scratch, "warm"))  # The runtime is made once, whatever the course.
        for lessons in SIZES:
            folder = Path(scratch, str(lessons))
            _write_course(folder, lessons)
            first.append(_seconds(folder))
            with next(folder.glob("lessons/*/lesson.md")).open("a") as lesson:
                lesson.write("\nOne more sentence.\n")
            again.append(_seconds(folder))

    print(f"| Measure | {SIZES[0]} lessons | {SIZES[1]} lessons | Ratio |\n|---|---|---|---|")
    for title, (small, large) in {"First build": first, "After one edit": again}.items():
        print(f"| {title} | {small:.1f} s | {large:.1f} s | {large / small:.1f} |")
    print()
