"""The notebook: one file that holds the whole project, in plain Python with no magics."""

import base64
import hashlib
import json
import textwrap

from .archive import folder_of, project_files
from .project import Project
from .wheel import zipped

INTRO = """\
{heading}

Run the cells in order, on Python 3.14 or later. The first unpacks the program's files into
`{folder}`, and installs pinned packages into this kernel's environment. `py_agent` comes with the
notebook, since it is not on PyPI.

With no key the scripted practice model answers, and the second cell says so. For a real model, save
these lines as `.env` beside the notebook, and run the cells again. {choosing}

{env}"""

UNPACK = '''\
# Unpack the project and install its packages.
import base64, io, os, pathlib, sys, zipfile

PACKED = """{packed}"""

NOTEBOOK_FOLDER = globals().get("NOTEBOOK_FOLDER") or pathlib.Path.cwd()
PROJECT = NOTEBOOK_FOLDER / {folder!r}
if not PROJECT.exists():
    zipfile.ZipFile(io.BytesIO(base64.b64decode(PACKED))).extractall(PROJECT)
sys.path.insert(0, str(PROJECT))

from launcher.packages import install

install(sys.executable, PROJECT)'''

CONNECT = """\
# Choose the model, and make this notebook stand in for the program's first file.
from launcher.notebook import begin, save_file

__file__ = begin({entry!r}, folder={folder!r}, sdks={sdks!r}, home=NOTEBOOK_FOLDER)"""


def build_notebook(project: Project) -> bytes:
    packed = zipped(project_files(project))
    # A later download with the same title must not find this one's files.
    folder = f"{project.name}-{hashlib.sha256(packed).hexdigest()[:6]}"
    intro = INTRO.format(
        heading=project.heading,
        folder=folder,
        choosing=project.how_to_choose_a_model(),
        env=textwrap.indent(project.env_example().partition("\n")[2], "    "),
    )
    modules = [name for name in project.files if name.endswith(".py") and name != project.entry]
    connect = CONNECT.format(
        entry=project.entry, folder=folder_of(project), sdks=list(project.sdks)
    )
    cells: list[dict[str, object]] = [
        {"cell_type": "markdown", "metadata": {}, "source": intro.splitlines(keepends=True)},
        _code(UNPACK.format(packed=base64.b64encode(packed).decode(), folder=folder), hidden=True),
        _code(connect),
        *(_code(f"save_file({name!r}, {literal(project.files[name])})") for name in modules),
        _code(project.files[project.entry].rstrip()),
    ]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
    }
    return json.dumps(notebook, indent=1).encode()


def literal(text: str) -> str:
    """Python for this text, which reads like the text itself wherever it can."""
    quotes = next((quotes for quotes in ("'''", '"""') if quotes not in text), "")
    plain = text.endswith("\n") and text.replace("\n", "").replace("\t", "").isprintable()
    return f"r{quotes}{text}{quotes}" if quotes and plain else repr(text)


def _code(source: str, hidden: bool = False) -> dict[str, object]:
    return {
        "cell_type": "code",
        "execution_count": None,
        # JupyterLab and VS Code read the first, and Colab the second.
        "metadata": {"jupyter": {"source_hidden": True}, "cellView": "form"} if hidden else {},
        "outputs": [],
        "source": source.splitlines(keepends=True),
    }
