"""Builds the Python that runs in the browser, and the manifest by which a page loads it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..cache import digest
from .compress import gzipped, in_zstd_pieces
from .extras import Extras, build_extra_packs
from .frame import host_page
from .frameworks import build_frameworks
from .packs import build_packs, install_wheels
from .snapshots import EXTENSIONS, build_snapshots


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]
    """Each path in the site, with the file to copy there."""
    manifest: dict[str, Any]
    """Described in `web/src/run/manifest.ts`."""


@dataclass(frozen=True)
class Interpreter:
    """The browser's Python, before its files are compressed. Node.js can run it too."""

    extensions: dict[str, Path]
    snapshots: dict[str, Path]
    packs: list[Path]
    large_packs: list[Path]
    """Those of the frameworks, and of the packages that a teacher adds."""


def build_interpreter(sandbox: Path, extras: Extras | None = None) -> Interpreter:
    wheels = install_wheels()
    packs = build_packs(wheels, sandbox / "python_stdlib.zip")
    snapshots = build_snapshots(sandbox, wheels, packs)
    frameworks = build_frameworks(sandbox, wheels, packs, snapshots["openai"])
    added = build_extra_packs(extras, packs) if extras else []
    usual = [pack for pack in packs if pack.stem not in {extra.stem for extra in added}]
    extensions = {name: wheels / name for name in EXTENSIONS}
    return Interpreter(extensions, snapshots, usual, [*frameworks, *added])


def build_runtime(sandbox: Path, extras: Extras | None = None) -> Runtime:
    """Build the runtime around `sandbox`, the folder with Pyodide's core and our boot scripts."""
    files: dict[str, Path] = {}

    def publish(source: Path) -> str:
        path = f"runtime/{source.stem}-{digest(source)}{source.suffix}"
        files[path] = source
        return path

    def download(packed: Path) -> dict[str, Any]:
        return {"path": publish(packed), "size": packed.stat().st_size}

    def boot_file(source: Path, level: int = 19) -> dict[str, Any]:
        return {**download(in_zstd_pieces(source, level)), "unpacked": source.stat().st_size}

    python = build_interpreter(sandbox, extras)
    manifest = {
        "host": publish(host_page(sandbox / "frame.js")),
        "worker": boot_file(sandbox / "worker.js"),
        "wasm": boot_file(sandbox / "pyodide.asm.wasm"),
        "extensions": {name: boot_file(file) for name, file in python.extensions.items()},
        # These are large and often remade. Level 19 would save 5% and take half a minute each.
        "snapshots": {sdk: boot_file(file, 12) for sdk, file in python.snapshots.items()},
        "packs": {pack.stem: download(gzipped(pack)) for pack in python.packs}
        | {pack.stem: download(gzipped(pack, 6)) for pack in python.large_packs},
        "extras": {
            "requirements": extras.requirements if extras else (),
            "modules": extras.modules if extras else (),
        },
    }
    return Runtime(files, manifest)
