"""Installs the project's packages. This runs before they are there, so it uses none of them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
OLDEST_PYTHON = (3, 14)


def prepare_venv(venv: Path) -> Path:
    """Make the virtual environment match requirements.txt. Returns its Python."""
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted, installed = (PROJECT / "requirements.txt").read_bytes(), venv / "installed.txt"
    if python.exists() and installed.exists() and installed.read_bytes() == wanted:
        return python
    _require_recent_python()
    if not (python.exists() and installed.exists()):
        _run(
            [sys.executable, "-m", "venv", *(["--without-pip"] if _uv() else []), str(venv)],
            "Python could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        )
    install(str(python), PROJECT)
    installed.write_bytes(wanted)
    return python


def install(python: str, project: Path, *packages: str) -> None:
    """Install these packages, or else the project's requirements.txt."""
    _require_recent_python()
    print("Installing packages. The first time, this can take a minute.", file=sys.stderr)
    uv = _uv()
    pip = [uv, "pip", "install", "--python", python] if uv else [python, "-m", "pip", "install"]
    _run(
        [*pip, "--quiet", *(packages or ["--requirement", "requirements.txt"])],
        "The packages could not be installed. Check your connection, then run this again.",
        project,
    )


def _uv() -> "str | None":
    """It is much quicker than pip, for those who have it."""
    return shutil.which("uv")


def _require_recent_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This is Python {sys.version.split()[0]}. Use Python 3.14 or later.")


def _run(command: "list[str]", advice: str, folder: Path = PROJECT) -> None:
    # Captured, since a notebook does not show what another process prints.
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{advice}")
