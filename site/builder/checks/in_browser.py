"""Runs a course's programs on the browser's Python, which is what a learner has.

The author's own Python may be newer, and it has threads, sockets and other packages. So a program
that runs there can still fail for every learner. Node.js runs the same interpreter as the page.
"""

import json
import os
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from ..cache import digest, forget_unused, remembered
from ..course.cells import Cell
from ..course.exercise import Exercise
from ..course.loading import Course
from ..course.programs import Program
from ..course.selection import select
from ..external import node_program
from ..locations import CACHE
from ..record.packages import extras_of
from ..record.process import TIME_LIMIT_SECONDS, bare_environment
from ..render.assets import compiled_web
from ..runtime import build_interpreter
from ..sources import BuildError, Place, first_place

Event = dict[str, Any]
"""One of those in `web/src/run/events.ts`."""

RESULTS = CACHE / "in-browser"
TOO_NEW = "and the browser has Python"
"""Part of each sentence that `runner/newer_python.py` writes."""


def faults_in_browser(course: Course, only: Sequence[str] = ()) -> list[BuildError]:
    """What would go wrong for a learner, in a course that has no faults on this computer."""
    python = BrowserPython(course)
    if faults := _newer_syntax(python, course):
        return faults
    cells, exercises = select(course, only)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(_try_example, python, cell) for cell in cells]
        jobs += [pool.submit(_try_exercise, python, exercise) for exercise in exercises]
    forget_unused(RESULTS)
    return [fault for job in jobs if (fault := job.result())]


class BrowserPython:
    def __init__(self, course: Course) -> None:
        sandbox = compiled_web() / "sandbox"
        python = build_interpreter(sandbox, extras_of(course))
        packs = [*python.packs, *python.large_packs]
        self._script = sandbox / "run-job.mjs"
        self._plan = {
            "snapshot": str(python.snapshots["openai"]),  # It can import the other SDK.
            "packs": {pack.stem: str(pack) for pack in packs},
            "extensions": {name: str(file) for name, file in python.extensions.items()},
        }
        self._version = digest(self._script, *packs)

    def run(self, program: Program) -> list[Event]:
        typed = program.typed.splitlines()
        return self.perform("program", program.texts, entry=program.entry, inputs=typed)

    def perform(self, kind: str, files: dict[str, str], **more: object) -> list[Event]:
        """Does a job, as `runner/job.py` describes it, for a learner who has saved no key."""
        job = {"kind": kind, "files": files, **more}

        def run_in_node() -> list[Event]:
            # Node's write to a pipe fails once that is full, so the events go to a file.
            with TemporaryFile() as events:
                subprocess.run(
                    [node_program(), self._script],
                    input=json.dumps({**self._plan, "job": job}).encode(),
                    stdout=events,
                    stderr=subprocess.PIPE,
                    env=bare_environment(),
                    timeout=TIME_LIMIT_SECONDS,
                    check=True,
                )
                events.seek(0)
                return [json.loads(line) for line in events]

        try:
            return list(remembered(RESULTS, [self._version, job], run_in_node, keep=_ended_well))
        except subprocess.TimeoutExpired:
            return [_crash(f"It ran for more than {TIME_LIMIT_SECONDS} seconds.")]
        except subprocess.CalledProcessError as error:
            return [_crash(f"It ended Python itself. {error.stderr.decode()[-500:]}")]


def _ended_well(events: list[Event]) -> bool:
    return any(event["type"] == "finished" and event["ok"] for event in events)


def _crash(message: str) -> Event:
    return {"type": "traceback", "name": "", "message": message, "frames": []}


def _newer_syntax(python: BrowserPython, course: Course) -> list[BuildError]:
    """This also covers code that never runs: unrecorded cells, and files that nothing imports."""
    files = {cell.folder / f.name: f.text for cell in course.cells for f in cell.program.files}
    for exercise in course.exercises:
        files[exercise.folder / "checks.py"] = exercise.checks
        files |= {exercise.cell.folder / file.name: file.text for file in exercise.cell.tabs}
        files |= {exercise.folder / "solution" / f.name: f.text for f, _ in exercise.changes}
    code = {str(path): text for path, text in files.items() if path.suffix == ".py"}
    found = _reports(python.perform("syntax", code))
    return [Place(Path(each["file"]), each["line"]).error(each["message"]) for each in found]


def _try_example(python: BrowserPython, cell: Cell) -> BuildError | None:
    events = python.run(cell.program)
    unanswered = [event["id"] for event in events if event.get("source", {}).get("kind") == "none"]
    if unanswered and not cell.options.no_rule:
        return cell.place.error(
            f"The practice model has no rule for step {unanswered[0]} of {cell.options.example}, "
            "so a learner with no key gets no answer. Write the reply in the program's "
            ".practice.toml, or add `no_rule = true` to its cell if it is meant to show this."
        )
    return _fault_in(events, [cell.folder], cell.place, cell.options.fails)


def _fault_in(
    events: list[Event], folders: list[Path], place: Place, may_fail: bool
) -> BuildError | None:
    for error in (event for event in events if event["type"] == "traceback"):
        if not may_fail or TOO_NEW in error["message"]:
            lines = [(frame["file"], frame["line"]) for frame in reversed(error["frames"])]
            cause = f"{error['name']}: {error['message']}".removeprefix(": ")
            return (first_place(lines, folders) or place).error(f"In the browser, {cause}")
    if not may_fail and (code := events[-1].get("exitCode") if events else None):
        return place.error(f"In the browser, the program ends with the exit code {code}.")
    return None


def _try_exercise(python: BrowserPython, exercise: Exercise) -> BuildError | None:
    solution, starter = exercise.attempts[:2]
    folders = exercise.solution_folders
    return (
        _fault_in(python.run(starter.program), folders[1:], starter.place, may_fail=True)
        or _fault_in(python.run(solution.program), folders, solution.place, may_fail=False)
        or _grade_solution(python, exercise, solution.place)
    )


def _grade_solution(python: BrowserPython, exercise: Exercise, place: Place) -> BuildError | None:
    data = {"checks": exercise.checks, "mistakes": []}
    solution = exercise.solution
    events = python.perform("grade", solution.texts, entry=solution.entry, data=data)
    for error in (event for event in events if event["type"] == "traceback"):
        return place.error(f"In the browser, the solution cannot be graded. {error['message']}")
    for result in (report["result"] for report in _reports(events) if "result" in report):
        if not result["passed"]:
            within = [exercise.folder] if result["broken"] else exercise.solution_folders
            return (first_place([(result["file"], result["line"])], within) or place).error(
                f"In the browser, the solution fails “{result['title']}”. {result['happened']}"
            )
    return None


def _reports(events: list[Event]) -> list[Any]:
    return [event["data"] for event in events if event["type"] == "report"]
