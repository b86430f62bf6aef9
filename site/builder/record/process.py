"""Runs a program in CPython, in a scratch folder and with none of the author's secrets."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from py_agent.providers import CHOICE_VARIABLE, LOCAL, PRACTICE, default_models, every_provider_at

from ..course.programs import Program, Recording
from ..locations import LIBRARY, runner_module

TIME_LIMIT_SECONDS = 60
OUTPUT_LIMIT_BYTES = 200_000

# A list of what to pass on, since no list of what to hold back could name every secret.
INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "TMPDIR", "TEMP", "TMP")


@contextmanager
def laid_out(program: Program) -> Iterator[Path]:
    """Writes the program into a scratch folder, and gives that folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        folder = scratch / "program"
        runner_module("program").write_files(folder, program.texts)
        (scratch / "typed").write_text(program.typed, encoding="utf-8")
        (scratch / ".env").touch()  # Ends load_dotenv()'s search of parent folders.
        shutil.copy(Path(__file__).with_name("at_start.py"), scratch / "sitecustomize.py")
        yield folder


def run(folder: Path, entry: str, variables: Mapping[str, str], time_limit: float) -> Recording:
    """Runs `python ENTRY` in a folder that `laid_out` gave."""
    scratch = folder.parent
    packages = variables.get("PYTHONPATH")
    env = {
        **bare_environment(),
        **variables,
        "HOME": str(scratch),
        "USERPROFILE": str(scratch),
        "NO_PROXY": "127.0.0.1",
        "PYTHONPATH": os.pathsep.join(filter(None, [str(scratch), packages])),
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",
    }
    # A file, since a pipe would stay open for as long as any process that the program starts.
    printed = scratch / "printed"
    with (
        (scratch / "typed").open() as typed,
        printed.open("wb") as stdout,
        subprocess.Popen(
            [sys.executable, str(folder / entry)],
            cwd=folder,
            env=env,
            stdin=typed,
            stdout=stdout,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        cut_short = _watch(process, printed, time_limit)
    with printed.open(encoding="utf-8", errors="replace") as text:
        output = text.read(OUTPUT_LIMIT_BYTES)
    # A traceback must not publish the folders of the author's machine.
    installed = (site.getusersitepackages(), *map(sysconfig.get_path, ("purelib", "stdlib")))
    for prefix in (folder, packages, *installed):
        output = output.replace(f"{prefix}{os.sep}", "") if prefix else output
    output = output.replace(str(LIBRARY), "py_agent")
    return Recording(output, process.returncode != 0, cut_short)


def bare_environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    # Python would look for what `pip install --user` installed in the run's own, empty, home.
    return inherited | {"PYTHONUTF8": "1", "PYTHONUSERBASE": site.getuserbase()}


def path_to(packages: Path | None) -> dict[str, str]:
    """The variable that lets a program import from a folder of packages."""
    return {"PYTHONPATH": str(packages)} if packages else {}


def provider_variables(url: str, chosen: str) -> dict[str, str]:
    """What a program finds in a cell. With these, every real provider is at `url`."""
    variables = every_provider_at(url, "placeholder") | default_models()
    del variables[PRACTICE.url_variable]  # A program that names the practice model gets its own.
    return variables | {LOCAL.model_variable: PRACTICE.default_model, CHOICE_VARIABLE: chosen}


def _watch(process: subprocess.Popen[bytes], printed: Path, time_limit: float) -> str:
    """Waits for a process to end. Gives the limit that ended it, if one did."""
    deadline = time.monotonic() + time_limit
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
        if printed.stat().st_size > OUTPUT_LIMIT_BYTES:
            limit = f"printed more than {OUTPUT_LIMIT_BYTES:,} bytes"
        elif process.returncode is not None:
            return ""
        elif time.monotonic() > deadline:
            limit = f"ran for more than {time_limit:g} seconds"
        else:
            continue
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        return limit
