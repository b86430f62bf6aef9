"""The debugger. `web/src/debugger/plan.ts` describes `job.data`."""

import asyncio
import json
from typing import Any

from ... import page
from ...http.trace import Step, Trace
from ...job import Job
from .clock import Clock
from .debugger import Debugger
from .replay import Difference, Replay


def attach(job: Job, trace: Trace) -> None:
    """Put the debugger between the trace and the router, before the program starts."""
    clock = Clock()
    clock.install(asyncio.get_event_loop())

    async def pause(step: Step, difference: Difference | None) -> Any:
        if step.request.blocking:
            page.require_waiting("Pausing a fork that has diverged" if difference else "Stepping")
        found: dict[str, Any] = {"difference": vars(difference)} if difference else {}
        with clock.stopped():
            return json.loads(await page.ask("pause", step=step.id, **found))

    fork = job.data.get("fork")
    replay = Replay(fork["recordings"], fork["step"], fork["move"]) if fork else None
    trace.answer = Debugger(trace.answer, pause, job.data["stepping"], replay).answer
