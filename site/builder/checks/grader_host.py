"""The grader's host in CPython. `grade_programs` starts this module as a process of its own.

It reads one job as JSON, and writes a line of JSON for each of the job's programs.
"""

import asyncio
import faulthandler
import json
import sys
from collections.abc import Coroutine
from dataclasses import asdict
from typing import Any

import httpx2
from py_agent.testing import scripted_model

from ..locations import runner_module
from ..record.at_start import finish_path

NETWORK_EVENTS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto")


class CPython:
    def __init__(self) -> None:
        self._answer: Any = None
        scripted_model.HAS_SOCKETS = False  # For a program that has a `ScriptedModel` of its own.
        # Both SDKs send through httpx2. Its own transport would also load certificates each time.
        for client in (httpx2.Client, httpx2.AsyncClient):
            client._init_transport = lambda *_, **__: httpx2.MockTransport(self._respond)  # type: ignore[method-assign]

    def connect(self, answer: Any) -> None:
        self._answer = answer

    def _respond(self, request: httpx2.Request) -> httpx2.Response:
        reply = self._answer(request.method, str(request.url), request.content)
        return httpx2.Response(reply.status, headers=reply.headers, content=b"".join(reply.chunks))

    def finish(self, program: Coroutine[Any, Any, Any]) -> None:
        asyncio.run(program)


def _refuse_network(event: str, _: object) -> None:
    # On Windows an event loop connects to itself, with `socketpair`.
    if event in NETWORK_EVENTS and "socketpair" not in sys._getframe(1).f_code.co_name:
        raise ConnectionError("A check has no network.")


def main() -> None:
    finish_path()
    grade = runner_module("tasks.grading.scenarios").grade
    job, host = json.load(sys.stdin), CPython()
    verdicts, errors = sys.stdout, sys.stderr
    sys.stdout = errors  # The checks may print.

    def restart_clock(*_: object) -> None:
        # This timer works on Windows too, and it can end a loop inside C code.
        faulthandler.dump_traceback_later(job["time_limit"], exit=True, file=errors)

    runner_module("tasks.grading.importing").on_each_import(restart_clock)
    sys.addaudithook(_refuse_network)
    for program in job["programs"]:
        files = {file["name"]: file["text"] for file in program["files"]}
        restart_clock()
        _, results = grade(files, program["entry"], job["checks"], job["mistakes"], host)
        verdict = []
        restart_clock()
        for result in results:
            verdict.append(asdict(result))
            if job["until_failure"] and not result.passed:
                break
            restart_clock()
        print(json.dumps(verdict), file=verdicts, flush=True)


if __name__ == "__main__":
    main()
