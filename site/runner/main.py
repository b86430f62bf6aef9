"""Where the worker enters Python: `wake` once it has booted, and `start` with its one job."""

import asyncio
import atexit
import os
import sys
from importlib import import_module
from typing import Any

from pyodide.ffi import can_run_sync

from . import keyboard, page, program, tracebacks
from .http import transport
from .http.routing import Router
from .http.trace import Trace
from .job import Job
from .known_frameworks import IN_OLDER_TUTORIALS
from .packages import adapters, ahead, imports
from .thaw import thaw

VALUE_CHARACTERS = 20_000

imports.install()
adapters.install()


def wake(bridge: Any) -> None:
    page.bridge = bridge
    imports.missing_packs.update(bridge.missingPacks)
    thaw()


def start(job_json: str) -> None:
    loop: Any = asyncio.get_event_loop()
    # Pyodide dies of a `sys.exit` inside a task, unless its loop is told what to do.
    loop._system_exit_handler = lambda code: _finish(_exit_code(code))
    loop._keyboard_interrupt_handler = lambda: None
    loop.main_task = loop.create_task(_do(Job.from_json(job_json)))
    # A program can break the very modules that report on it. The run must end all the same.
    loop.main_task.add_done_callback(lambda task: _finish(None) if task.exception() else None)


def prepare(job: Job) -> tuple[Router, Trace]:
    """Give the process what this job's code expects to find."""
    router = Router(job, program.FOLDER / job.entry)
    trace = Trace(router.send, router.answerer)
    trace.on_fault = router.note_fault
    transport.use(trace.send)
    os.environ.update(job.environment())
    return router, trace


async def _do(job: Job) -> None:
    router, trace = prepare(job)
    exit_code: int | None = 0
    try:
        if not can_run_sync():
            await ahead.fetch_for(job)
        if job.kind == "debug":
            import_module(".tasks.debug", __package__).attach(job, trace)
        if job.kind in ("program", "debug"):
            await _run_program(job)
        else:
            await import_module(f".tasks.{job.kind}", __package__).perform(job)
            router.explain_failed_run()
    except SystemExit as exit:
        exit_code = _exit_code(exit.code)
    except BaseException as error:
        exit_code = None
        if isinstance(error, MemoryError):
            vars(sys.modules["__main__"]).clear()  # Describing the error takes memory too.
        router.explain_failed_run()
        await _explain_older_code(error)
        page.emit("traceback", **tracebacks.describe(error))
    atexit._run_exitfuncs()
    trace.close()
    if job.kind in ("program", "debug"):
        router.explain_last_reply()
    _finish(exit_code)


async def _explain_older_code(error: BaseException) -> None:
    module = (error.name or "") if isinstance(error, ImportError) else ""
    if module.startswith(IN_OLDER_TUTORIALS):
        await imports.fetch("frameworks")
        import_module(".frameworks.older", __package__).explain(error)


async def _run_program(job: Job) -> None:
    keyboard.connect(job.inputs)
    program.write_files(program.FOLDER, job.files | job.uploads)
    os.chdir(program.FOLDER)
    value = await program.run_file(program.FOLDER / job.entry)
    if value is not None:
        text = repr(value)
        cut = "..." if len(text) > VALUE_CHARACTERS else ""
        page.emit("value", text=text[:VALUE_CHARACTERS] + cut)


def _exit_code(code: object) -> int:
    if code is None or isinstance(code, int):
        return int(code or 0)
    print(code, file=sys.stderr)
    return 1


def _finish(exit_code: int | None) -> None:
    page.emit("finished", ok=exit_code == 0, exitCode=exit_code)
