"""The two sites that the browser benchmark compares, in one folder: `stock/` and `ours/`."""

import json
import shutil
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

from py_agent.providers import PROVIDERS
from uv import find_uv_bin

from bench.programs import FRAMEWORKS, Program
from py_agent_site.cache import cached, digest, files_in
from py_agent_site.external import run_command
from py_agent_site.locations import RUNNER
from py_agent_site.render.site import build_site
from py_agent_site.runtime import frameworks
from py_agent_site.runtime.packs import FOR_PYODIDE, LOCK, PLATFORM

ROOT = Path(__file__).parents[1]
BUSY = 'print("spinning")\nwhile True:\n    pass\n'
CELLS = 10

ADAPT = """\
from py_agent_runner.packages import adapters, imports
imports.install()
imports.on_import("concurrent.futures.thread", adapters.for_threads.adapt)
"""
"""The frameworks do not run on stock Pyodide as they are, so it is lent our adaptations."""


def build_stock(out: Path, programs: Sequence[Program]) -> None:
    shutil.copytree(ROOT / "node_modules/pyodide", out)
    shutil.copytree(ROOT / "bench/stock", out, dirs_exist_ok=True)
    [micropip] = _add_wheels(("micropip",), out)
    for program in programs:
        wheels = _add_wheels(program.requirements, out)
        if program.name == "py_agent":
            wheels.append(_add_wheel_of("py_agent", ROOT / "py_agent", out))
        if program.name == "langchain":
            wheels.append(_add_wheel_of("yaml", frameworks.install_frameworks() / "yaml", out))
        code = program.code
        if program in FRAMEWORKS:
            wheels.append(_add_wheel_of("py_agent_runner", RUNNER, out))
            code = ADAPT + code
        provider = PROVIDERS[program.provider]
        env = provider.variables(key="not-a-real-key", model=provider.default_model)
        plan = {"micropip": micropip, "wheels": wheels, "env": env, "code": code}
        (out / f"{program.name}.json").write_text(json.dumps(plan))


def _add_wheels(requirements: tuple[str, ...], out: Path) -> list[str]:
    """The wheels for these packages, at the versions that our site ships."""

    def download_into(folder: Path) -> None:
        wanted, pinned = folder / "wanted.in", folder / "pinned.txt"
        wanted.write_text("\n".join(requirements))
        compile = (find_uv_bin(), "pip", "compile", wanted, "-c", LOCK.as_uri(), "-o", pinned)
        excludes = frameworks.LOCK.with_suffix(".excludes")
        limits = ("-c", frameworks.LOCK.as_uri(), "--excludes", excludes.as_uri())
        run_command("list the wheels", *compile, *limits, *FOR_PYODIDE)
        run_command(
            "download the wheels",
            *(sys.executable, "-m", "pip", "download", "-r", pinned, "-d", folder, "--no-deps"),
            *("--python-version", "3.14", "--platform", PLATFORM),
        )

    key = digest(LOCK, frameworks.LOCK, repr(requirements).encode())
    folder = cached("stock-wheels", key, download_into)
    return [Path(shutil.copy(wheel, out)).name for wheel in folder.glob("*.whl")]


def _add_wheel_of(package: str, folder: Path, out: Path) -> str:
    name, info = f"{package}-0-py3-none-any.whl", f"{package}-0.dist-info"
    with zipfile.ZipFile(out / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in files_in(folder):
            wheel.write(file, package / file.relative_to(folder))
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {package}\nVersion: 0\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
    return name


def build_ours(course: Path, out: Path, programs: Sequence[Program]) -> None:
    """For each program, two lessons. Each has ten cells of it, and last a busy loop."""
    (course / "examples").mkdir(parents=True)
    (course / "course.toml").write_text('title = "Benchmark"\nid = "benchmark"\n')
    (course / "home.md").write_text("---\ntitle: Benchmark\noverview: Speed.\n---\n")
    (course / "examples/busy.py").write_text(BUSY)
    for number, (program, visit) in enumerate((p, v) for p in programs for v in ("a", "b")):
        (course / f"examples/use_{program.name}.py").write_text(program.code)
        folder = course / f"lessons/{number + 1}-{slug_of(program, visit)}"
        folder.mkdir(parents=True)
        cells = "".join(
            f'Some text.\n\n```cell\nexample = "{name}.py"\ntitle = "Cell"\nid = "c{n}"\n'
            "record = false\n```\n\n"
            for n, name in enumerate([f"use_{program.name}"] * CELLS + ["busy"])
        )
        front = "---\ntitle: Lesson\noverview: Speed.\ntakeaways: [None.]\n---\n\n"
        (folder / "lesson.md").write_text(front + cells)
    build_site(course, out)


def slug_of(program: Program, visit: str) -> str:
    return f"{program.name.replace('_', '-')}-{visit}"
