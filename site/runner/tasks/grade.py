"""An exercise's Check button: the grader's host in the sandbox."""

from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from pyodide.ffi import can_run_sync

from .. import page
from ..http import transport
from ..http.exchange import Pieces, Request, Response
from ..job import Job
from .grading.importing import on_each_import
from .grading.running import Answer
from .grading.scenarios import grade


async def perform(job: Job) -> None:
    checks, mistakes = job.data["checks"], job.data["mistakes"]
    titles, results = grade(job.files, job.entry, checks, mistakes, _Sandbox())
    page.report({"titles": titles})
    on_each_import(lambda name: page.report({"importing": name}))  # The page restarts its clock.
    for result in results:
        page.report({"result": asdict(result)})


class _Sandbox:
    def connect(self, answer: Answer) -> None:
        async def send(request: Request) -> Response:
            reply = answer(request.method, request.url, request.body)
            return Response(reply.status, dict(reply.headers), Pieces(reply.chunks))

        transport.use(send)

    def finish(self, program: Coroutine[Any, Any, Any]) -> None:
        with suppress(StopIteration):
            if can_run_sync():
                return page.wait_for(program)  # type: ignore[no-any-return]
            program.send(None)  # Awaiting the scripted model takes no waiting.
            page.require_waiting("Checking a program that runs tasks or sleeps")
