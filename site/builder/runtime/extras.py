"""Packs for the packages that a teacher adds to a course."""

import re
import shutil
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

from uv import find_uv_bin

from ..cache import cached, digest
from ..external import install_packages, run_command
from ..locations import runner_module
from ..sources import BuildError
from . import frameworks, packs

REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*)(\[[\w,. -]*\])?[ <>=!~,.*+\w]*", re.ASCII)

# These come in a framework's pack. PyYAML has no wheel for Pyodide, so ours stands in.
_FRAMEWORKS = runner_module("known_frameworks").FRAMEWORKS.values()
SHIPPED_ELSEWHERE = (
    *(name.partition("[")[0] for framework in _FRAMEWORKS for name in framework.packages),
    *("langchain-core", "langgraph-checkpoint", "pyyaml"),
)


@dataclass(frozen=True)
class Extras:
    folder: Path
    requirements: tuple[str, ...]
    """What the teacher asked for, each at the version that was chosen for it."""
    modules: tuple[str, ...]
    """The top-level names that these packages, and those that they need, provide."""


def install_extras(wanted: list[str]) -> Extras:
    """Raises `BuildError` for a package that has no wheel for the browser."""
    for text in wanted:
        if not REQUIREMENT.fullmatch(text):
            raise BuildError(f'"{text}" is not a package. Write it like "rich" or "rich==14.0.0".')
    lists = repr((wanted, SHIPPED_ELSEWHERE)).encode()
    key = digest(Path(__file__), packs.LOCK, frameworks.LOCK, lists)
    folder = cached("extras", key, lambda out: _install(wanted, out)) / "installed"
    versions = {_normal(d.name): d.version for d in distributions(path=[str(folder)])}
    modules = sorted(filter(str.isidentifier, packs.by_pack(folder).keys() - {"metadata"}))
    return Extras(folder, tuple(_pinned(text, versions) for text in wanted), tuple(modules))


def build_extra_packs(extras: Extras, base: list[Path]) -> list[Path]:
    """A pack that shares its name with one of `base`, as a namespace package does, extends it."""

    def pack_into(out: Path) -> None:
        existing = {pack.stem: pack for pack in base}
        for name, files in by_pack.items():
            if name in existing:
                shutil.copy(existing[name], out)
            packs.write(out / f"{name}.tar", files, mode="a")

    by_pack = packs.by_pack(extras.folder)
    extended = [pack for pack in base if pack.stem in by_pack]
    key = digest(extras.folder.parent.name.encode(), *extended)
    return sorted(cached("packs", key, pack_into).iterdir())


def _install(wanted: list[str], out: Path) -> None:
    asked, left_out, needed = out / "asked.in", out / "left-out.in", out / "needed.txt"
    asked.write_text("\n".join(wanted), encoding="utf-8")
    left_out.write_text("\n".join(SHIPPED_ELSEWHERE), encoding="utf-8")
    shipped = [line.partition("==")[0] for line in packs.LOCK.read_text("utf-8").split()]
    run_command(
        "find these packages for the browser, where each needs a pure-Python or a Pyodide wheel",
        *(find_uv_bin(), "pip", "compile", asked, "-o", needed, "--quiet", *packs.FOR_PYODIDE),
        # uv would split a path that has a space in it.
        *(f"--constraints={lock.as_uri()}" for lock in (packs.LOCK, frameworks.LOCK)),
        f"--excludes={left_out.as_uri()}",
        *(f"--no-emit-package={name}" for name in shipped),
    )
    options = ("--requirements", needed, "--no-deps", *packs.FOR_PYODIDE)
    install_packages(f"{', '.join(wanted)} for the browser", out / "installed", *options)
    shutil.copytree(frameworks.install_frameworks() / "yaml", out / "installed/yaml")


def _pinned(requirement: str, versions: dict[str, str]) -> str:
    parts = REQUIREMENT.fullmatch(requirement)
    assert parts
    version = versions.get(_normal(parts[1]))
    return f"{parts[1]}{parts[2] or ''}=={version}" if version else requirement


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
