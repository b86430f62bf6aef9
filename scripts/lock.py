"""Write every Python lock file: `python scripts/lock.py`. `--upgrade` takes the latest releases.

Each lock is constrained by those before it, so the tests, the page and a download all get the
same version of a package.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = "site/builder/runtime"
DOWNLOAD = "site/runner/tasks/download"

EVERY_SYSTEM = ("--universal",)
BROWSER = ("--python-platform=wasm32-pyemscripten_2026_0", "--only-binary=:all:")


def lock(out: str, *options: str, wanted: list[str] | None = None) -> None:
    """Resolve the files among `options`, or else the requirements in `wanted`, into `out`."""
    python = (ROOT / ".python-version").read_text().strip()
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", f"--output-file={out}"]
    command += [f"--python-version={python}", "--no-header", "--no-annotate", *options]
    if wanted:
        command.append("-")
    subprocess.run(
        [*command, *sys.argv[1:]], input="\n".join(wanted or []), text=True, cwd=ROOT, check=True
    )


def requirements_in(path: str, but: str) -> list[str]:
    lines = (ROOT / path).read_text().splitlines()
    return [line for line in lines if not line.startswith(("#", but))]


def main() -> None:
    tests = "--constraints=requirements.lock"
    page = f"--constraints={RUNTIME}/packages.lock"
    lock("requirements.lock", "pyproject.toml", "--extra=site", "--group=dev", *EVERY_SYSTEM)

    lock(f"{RUNTIME}/packages.lock", f"{RUNTIME}/packages.in", tests, *BROWSER)
    left_out = f"--excludes={RUNTIME}/frameworks.excludes"
    lock(f"{RUNTIME}/frameworks.lock", f"{RUNTIME}/frameworks.in", left_out, page, tests, *BROWSER)

    # A laptop has no use for the browser's installer, or for its stand-in for ormsgpack.
    packages = requirements_in(f"{RUNTIME}/packages.in", but="micropip")
    frameworks = requirements_in(f"{RUNTIME}/frameworks.in", but="msgpack")
    lock(f"{DOWNLOAD}/requirements.lock", page, *EVERY_SYSTEM, wanted=packages)
    lock(f"{DOWNLOAD}/frameworks.lock", tests, *EVERY_SYSTEM, wanted=frameworks)
    lock("bench/frameworks.lock", "pyproject.toml", tests, *EVERY_SYSTEM, wanted=frameworks)


if __name__ == "__main__":
    main()
