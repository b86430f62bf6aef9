"""The frameworks that a program imports, and the versions to install them at."""

from pathlib import Path

from ...job import Job
from ...known_frameworks import needed_for

LOCK = Path(__file__).with_name("frameworks.lock")


def imported_by(job: Job) -> tuple[str, ...]:
    return tuple(name for each in needed_for(job.imports).values() for name in each.packages)


def requirements(packages: tuple[str, ...]) -> str:
    """Lines for requirements.txt. What these packages need in turn is pinned by the lock."""
    pins = dict(line.split("==", 1) for line in LOCK.read_text("utf-8").splitlines())
    lines = [f"{package}=={pins[package.partition('[')[0]]}\n" for package in packages]
    return "".join(["--constraint constraints.txt\n", *lines]) if packages else ""
