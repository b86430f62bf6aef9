"""What each command of `py-agent-site` does. `cli.py` calls the function of the same name."""

import sys
from argparse import Namespace

from ..checks.meter import Meter
from ..course.loading import load_course
from ..course.selection import select
from ..render.site import build_site
from .check import check_course
from .check_live import check_live, connect_for
from .new import new_course
from .serve import serve_course


def new(options: Namespace) -> None:
    new_course(options.folder)
    print(f'Started a course. To see it, run: py-agent-site serve "{options.folder}"')


def serve(options: Namespace) -> None:
    serve_course(options.course, options.host, options.port)


def build(options: Namespace) -> None:
    count = len(build_site(options.course, options.out).lessons)
    print(f"Built {_count(count, 'lesson')} into {options.out}")


def check(options: Namespace) -> None:
    course = load_course(options.course)
    if options.live:
        connection = connect_for(course, options.live)
        meter = Meter(connection, options.budget, options.requests)
        sys.exit(0 if check_live(course, meter) else 1)
    faults = check_course(course, options.only)
    cells, exercises = select(course, options.only)
    examples = _count(len({cell.program for cell in cells}), "example")
    checked = f"{examples} and {_count(len(exercises), 'exercise')}"
    if faults:
        sys.exit("\n\n".join([*map(str, faults), f"{_count(len(faults), 'fault')} in {checked}."]))
    print(f"Checked {checked}. No faults.")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
