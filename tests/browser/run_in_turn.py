"""Runs inside a cell: plays several programs in turn, each with its own practice script."""

import contextlib
import inspect
import io
import shutil
import sys

from py_agent_runner import main, program
from py_agent_runner.http import transport
from py_agent_runner.job import Job


async def run(entry, files, typed):
    """Gives what the program printed, and how many requests it made."""
    router, _ = main.prepare(Job("program", files=files, entry=entry))
    requests = []

    async def send(request):
        requests.append(request)
        return await router.send(request)

    transport.use(send)
    for left in program.FOLDER.iterdir():
        shutil.rmtree(left) if left.is_dir() else left.unlink()
    for name, module in list(sys.modules.items()):
        if str(inspect.getattr_static(module, "__file__", "")).startswith(str(program.FOLDER)):
            del sys.modules[name]
    sys.path_importer_cache.pop(str(program.FOLDER), None)
    program.write_files(program.FOLDER, files)
    sys.stdin, printed = io.StringIO(typed), io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        await program.run_file(program.FOLDER / entry)
    return printed.getvalue(), len(requests)
