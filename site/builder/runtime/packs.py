"""Packs: the sandbox's files, as one tar archive for each top-level module.

A snapshot holds memory and no files. A pack is fetched only when a program imports something
from it that the snapshot lacks.
"""

import io
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from ..cache import cached, digest, files_in
from ..external import install_packages
from ..locations import LIBRARY, RUNNER
from .deferral import deferring
from .snapshots import SDKS

LOCK = Path(__file__).with_name("packages.lock")
SITE_PACKAGES = "lib/python3.14/site-packages"
METADATA = ("METADATA", "entry_points.txt")
"""The files of a `.dist-info` folder that `importlib.metadata` is asked for."""

# With the older tag `pyodide_2026_0_wasm32`, installers silently pick an empty pydantic-core.
PLATFORM = "pyemscripten_2026_0_wasm32"
FOR_PYODIDE = (
    *("--python-version", "3.14", "--python-platform", "wasm32-pyemscripten_2026_0"),
    *("--only-binary", ":all:"),
)


def install_wheels() -> Path:
    """A folder with the locked packages, as built for Pyodide."""

    def install_into(out: Path) -> None:
        wanted = ("--requirements", LOCK, "--no-deps", *FOR_PYODIDE)
        install_packages("the Python packages for the browser", out, *wanted)

    return cached("wheels", digest(LOCK), install_into)


def build_packs(wheels: Path, stdlib: Path) -> list[Path]:
    """A tar archive for each package that we ship, our own and the standard library included."""
    ours = {"py_agent": LIBRARY, "py_agent_runner": RUNNER}

    def pack_wheels(out: Path) -> None:
        write(out / "stdlib.tar", {"lib/python314.zip": stdlib})
        # Compiled modules are left out: the two that matter are linked in when Python starts,
        # and the rest only speed up Python code that is also here.
        for name, files in by_pack(wheels, with_compiled=False).items():
            write(out / f"{name}.tar", files)

    def pack_ours(out: Path) -> None:
        for name, folder in ours.items():
            files = [f for f in files_in(folder) if not f.is_relative_to(RUNNER / "frameworks")]
            inside = {installed(Path(name, f.relative_to(folder))): f for f in files}
            write(out / f"{name}.tar", inside)

    recipe = Path(__file__)
    folders = [
        cached("packs", digest(recipe, recipe.with_name("deferral.py"), LOCK, stdlib), pack_wheels),
        cached("packs", digest(recipe, *ours.values()), pack_ours),
    ]
    return [pack for folder in folders for pack in sorted(folder.iterdir())]


def by_pack(folder: Path, with_compiled: bool = True) -> dict[str, dict[str, Path]]:
    """Sorts a folder of installed packages into packs. Each maps paths in the sandbox to files."""
    packs: dict[str, dict[str, Path]] = defaultdict(dict)
    for file in files_in(folder):
        path = file.relative_to(folder)
        # `numpy.libs` and `_cffi.cpython-314.so` belong with the name before their first dot.
        name = path.parts[0].partition(".")[0]
        if path.parts[0].endswith(".dist-info"):
            if path.name in METADATA:
                packs["metadata"][installed(path)] = file
        elif name not in ("", "bin") and (with_compiled or path.suffix != ".so"):
            packs[name][installed(path)] = file
    return packs


def installed(path: Path) -> str:
    return f"{SITE_PACKAGES}/{path.as_posix()}"


def write(archive: Path, files: Mapping[str, Path], mode: Literal["w", "a"] = "w") -> None:
    with tarfile.open(archive, mode, format=tarfile.GNU_FORMAT) as tar:
        for name, source in files.items():
            in_sdk = name.removeprefix(f"{SITE_PACKAGES}/").partition("/")[0] in SDKS
            is_package = source.name == "__init__.py"
            content = deferring(source) if in_sdk and is_package else source.read_bytes()
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            # Python tells stale bytecode by a file's time. A time that is made from the content
            # changes just when it should, and keeps the archive the same on every machine.
            entry.mtime = zlib.crc32(content) >> 2
            tar.addfile(entry, io.BytesIO(content))
