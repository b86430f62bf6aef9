"""The packages that a course's programs need besides the library and the two SDKs."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from ..cache import cached, digest
from ..course.loading import Course
from ..course.programs import Program
from ..course.settings import place_of
from ..external import install_packages
from ..locations import RUNNER, runner_module
from ..runtime import frameworks
from ..runtime.extras import Extras, install_extras
from ..sources import BuildError

LAPTOP_LOCKS = [RUNNER / f"tasks/download/{name}.lock" for name in ("requirements", "frameworks")]


def extras_of(course: Course) -> Extras | None:
    """The `packages` of course.toml, as built for the browser."""
    if not course.settings.packages:
        return None
    try:
        return install_extras(course.settings.packages)
    except BuildError as error:
        raise place_of("packages", course.folder).error(str(error)) from None


def install_for_examples(course: Course, programs: Iterable[Program]) -> Path | None:
    """A folder with what these programs need on this computer, which leaves its Python alone."""
    extras = extras_of(course)
    wanted = list(extras.requirements) if extras else []
    imported = {name for program in programs for name in program.imports}
    needed_for = runner_module("known_frameworks").needed_for
    if any(needed_for([name]) and not find_spec(name) for name in imported):
        wanted += ["--requirements", str(frameworks.LOCK.with_suffix(".in"))]

    def install_into(out: Path) -> None:
        install_packages(
            "the packages that the examples need",
            out,
            *(*wanted, "--python", sys.executable, "--compile-bytecode"),
            *(f"--constraints={lock.as_uri()}" for lock in LAPTOP_LOCKS),
        )

    key = digest(*LAPTOP_LOCKS, repr((sys.version, wanted)).encode())
    return cached("packages", key, install_into) if wanted else None
