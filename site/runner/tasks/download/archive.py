"""The zip project, which runs with `python start.py`."""

from pathlib import Path

from .project import Project
from .wheel import build_wheel, files_of, zipped

HERE = Path(__file__).parent
FRAMEWORKS_LOCK = HERE / "frameworks.lock"
OUR_NAMES = {
    *("start.py", "readme.md", "requirements.txt", "constraints.txt", ".env.example", ".gitignore"),
    *("launcher", "launcher.py", "wheels", ".venv", ".env.program"),
}

START = '''\
"""Runs the program. The first time, it installs the packages into .venv."""

from launcher import start

# `sdks` names those whose plain `OpenAI()` or `Anthropic()` goes to the chosen provider.
start({entry!r}, folder={folder!r}, sdks={sdks!r})
'''

README = """\
{heading}

Open a terminal in this folder and run:

    python start.py

It needs Python 3.14 or later, which may be called `python3` on macOS and Linux, or `py` on
Windows. The first run installs the packages into `.venv`, and needs the internet.

With no key the scripted practice model answers, and the run says so.

## Use a real model

Copy `.env.example` to `.env`. {choosing}
Keep `.env` to yourself. If the program had a `.env` tab, that is in `.env.program`, secrets and
all. Both are read, and Git ignores both.

## What is here

| File | What it is |
|---|---|
| `{entry}` | Where your program starts. |
| `requirements.txt` | The pinned packages. Add your own, and the next run installs them. |
| `wheels/` | The `py_agent` library. It is not on PyPI, so never install it by name. |
| `start.py`, `launcher/` | They install packages, choose the model and allow top-level `await`. |
"""


def build_zip(project: Project) -> bytes:
    folder = folder_of(project)
    start = START.format(entry=project.entry, folder=folder, sdks=list(project.sdks))
    readme = README.format(
        heading=project.heading,
        choosing=project.how_to_choose_a_model(),
        entry=Path(folder, project.entry).as_posix(),
    )
    files = {"README.md": readme.encode(), "start.py": start.encode(), **project_files(project)}
    return zipped({f"{project.name}/{name}": content for name, content in files.items()})


def folder_of(project: Project) -> str:
    """Where the program goes: beside our files, unless it has one of their names."""
    names = {name.partition("/")[0].lower() for name in (*project.files, *project.uploads)}
    return "program" if names & OUR_NAMES else "."


def project_files(project: Project) -> dict[str, bytes]:
    """What a zip project and a notebook both need."""
    wheel_name, wheel = build_wheel()
    pinned = (HERE / "requirements.lock").read_text("utf-8")
    pinned += _framework_requirements(project.frameworks)
    pinned += "".join(f"{requirement}\n" for requirement in project.extras)
    code = {name: text.encode(errors="replace") for name, text in project.files.items()}
    # Under its own name, since `.env` is for keys and the README says to copy over it.
    settings = {".env.program": code.pop(".env")} if ".env" in code else {}
    folder = folder_of(project)
    return {
        **{Path(folder, name).as_posix(): data for name, data in (code | project.uploads).items()},
        ".env.example": project.env_example().encode(errors="replace"),
        **settings,
        ".gitignore": b".env\n.env.program\n.venv/\n__pycache__/\n",
        "requirements.txt": f"./wheels/{wheel_name}\n{pinned}".encode(),
        **({"constraints.txt": FRAMEWORKS_LOCK.read_bytes()} if project.frameworks else {}),
        f"wheels/{wheel_name}": wheel,
        **files_of(HERE / "launcher"),
    }


def _framework_requirements(packages: tuple[str, ...]) -> str:
    """Lines for requirements.txt. What these packages need in turn is pinned by the lock."""
    pins = dict(line.split("==", 1) for line in FRAMEWORKS_LOCK.read_text("utf-8").splitlines())
    lines = [f"{package}=={pins[package.partition('[')[0]]}\n" for package in packages]
    return "".join(["--constraint constraints.txt\n", *lines]) if packages else ""
