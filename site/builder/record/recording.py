"""Runs examples on the practice model, and keeps what they printed."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from py_agent.practice import PracticeModel
from py_agent.practice.model import Response
from py_agent.practice.script_file import ScriptError
from py_agent.practice.server import Server
from py_agent.providers import PRACTICE
from py_agent.wire import format_of
from py_agent.wire.lenient import parse

from ..cache import digest, forget_unused, remembered
from ..course.programs import Program, Recording
from ..locations import CACHE, LIBRARY
from . import process
from .process import TIME_LIMIT_SECONDS


class _Overhearing:
    """Passes requests on to the practice model, and keeps the first."""

    def __init__(self, model: PracticeModel) -> None:
        self.model, self.first = model, ""

    def respond(self, method: str, url_path: str, body: bytes) -> Response:
        if not self.first and (format := format_of(url_path)):
            self.first = json.dumps([format, parse(body)])
        return self.model.respond(method, url_path, body)


def record(
    program: Program, time_limit: float = TIME_LIMIT_SECONDS, packages: Path | None = None
) -> Recording:
    """Runs a program on the practice model. Nothing is cached."""
    with process.laid_out(program) as folder:
        try:
            model = _Overhearing(PracticeModel.for_program(folder / program.entry))
        except ScriptError as error:
            return Recording(str(error), failed=True)
        with Server(model) as server:
            variables = process.provider_variables(server.url, "practice")
            variables |= {PRACTICE.url_variable: server.url} | process.path_to(packages)
            recording = process.run(folder, program.entry, variables, time_limit)
        return replace(recording, first_request=model.first)


def record_all(
    programs: dict[Program, bool], packages: Path | None = None
) -> dict[Program, Recording]:
    """Records programs in parallel, each given with whether it is meant to fail.

    A run that ends as it is meant to is cached until the program or the library changes.
    """
    home = CACHE / "recordings"
    home.mkdir(parents=True, exist_ok=True)
    tools = [sys.version, version("openai"), version("anthropic"), str(packages)]
    tools.append(digest(LIBRARY, Path(__file__), Path(process.__file__)))

    def recall(program: Program) -> Recording:
        fields = remembered(
            home,
            [tools, asdict(program)],
            lambda: asdict(record(program, packages=packages)),
            keep=lambda ended: ended["failed"] == programs[program] and not ended["cut_short"],
        )
        return Recording(**fields)

    with FileLock(CACHE / "recordings.lock"), ThreadPoolExecutor(os.cpu_count()) as pool:
        recordings = dict(zip(programs, pool.map(recall, programs), strict=True))
        forget_unused(home)
    return recordings
