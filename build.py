#!/usr/bin/env python3
"""Set up what this checkout needs, then serve, build, test, lint or measure it.

python3 build.py serve [--host HOST] [--port PORT]
python3 build.py build --out DIR
python3 build.py test [PYTEST OPTIONS]
python3 build.py lint
python3 build.py bench [PART]
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def call(*command: object, cwd: Path = ROOT) -> None:
    """Run a command, and end with its exit code if it fails."""
    program = shutil.which(str(command[0])) or str(command[0])  # On Windows, npm is npm.cmd.
    if code := subprocess.call([program, *map(str, command[1:])], cwd=cwd):
        sys.exit(code)


def once(folder: Path, inputs: list[str], install: Callable[[], None]) -> None:
    """Call `install` unless `folder` was already filled, here, from these same files."""
    stamp = folder / ".installed"
    contents = b"".join((ROOT / name).read_bytes() for name in inputs)
    wanted = hashlib.sha256(bytes(ROOT) + contents).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        install()
        stamp.write_text(wanted)


def install_python_packages() -> None:
    print("Installing Python packages into .venv ...", flush=True)
    call(sys.executable, "-m", "venv", "--clear", VENV)
    lock = (ROOT / "requirements.lock").read_text().splitlines()
    call(PYTHON, "-m", "pip", "install", "-q", next(pin for pin in lock if pin.startswith("uv==")))
    call(PYTHON, "-m", "uv", "pip", "install", "-p", PYTHON, "-r", "requirements.lock", "-e", ".")


def install_node_packages() -> None:
    print("Installing Node packages into node_modules ...", flush=True)
    call("npm", "ci", "--ignore-scripts", "--include=dev")


def require_versions() -> None:
    if sys.version_info < (3, 14):
        sys.exit(f"This needs Python 3.14 or later, and is running on {sys.version.split()[0]}.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("This needs Node.js 26 or later, with npm. Get it from https://nodejs.org.")
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < 26:
        sys.exit(f"This needs Node.js 26 or later, and found {version}.")


def main(command: str = "", *options: str) -> None:
    if command not in ("serve", "build", "test", "lint", "bench"):
        print(__doc__)
        sys.exit(0 if command in ("-h", "--help") else 2)
    require_versions()
    once(VENV, ["requirements.lock", "pyproject.toml"], install_python_packages)
    once(ROOT / "node_modules", ["package-lock.json"], install_node_packages)

    if command == "test":
        call(PYTHON, "-m", "tests.browsers")
        if not options:
            call("node", "--test", "--test-reporter=dot", "tests/web/*.test.ts")
        call(PYTHON, "-m", "pytest", *(options or ["-n", "3"]))
    elif command == "bench":
        call(PYTHON, "-m", "tests.browsers")
        call(PYTHON, "-m", "bench", *options)
    elif command == "lint":
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call("npx", "biome", "ci", "--error-on-warnings")
        call(PYTHON, "-m", "mypy")
        call(PYTHON.with_name("lint-imports"), "--no-cache", "../pyproject.toml", cwd=ROOT / "site")
        call("npx", "tsc")
    else:
        course = ROOT / "site/course"
        call(PYTHON, "-m", "py_agent_site", command, course, *options, cwd=Path.cwd())


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
