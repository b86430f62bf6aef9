"""Decides what answers each model request: the model, the learner, a fault or an earlier run."""

import asyncio
from collections.abc import Awaitable, Callable
from time import perf_counter

from py_agent.wire import Json

from ...http.exchange import Response
from ...http.trace import Answer, Step
from . import faults, writing
from .replay import Difference, Recording, Replay
from .stored import StoredTurns

Pause = Callable[[Step, Difference | None], Awaitable[Json]]
"""Waits for the learner, and gives their `Decision`."""

SEND: Json = {"type": "send"}


class Debugger:
    def __init__(self, send: Answer, pause: Pause, stepping: bool, replay: Replay | None) -> None:
        self._send, self._pause = send, pause
        self._stepping, self._replay = stepping, replay
        self._one_at_a_time = asyncio.Lock()
        self._stored = StoredTurns()

    async def answer(self, step: Step) -> Response:
        async with self._one_at_a_time:
            move = await self._decide(step)
        step.started = perf_counter()
        match move:
            case Recording():
                step.marks += [mark for mark in move.marks if mark not in step.marks]
                response = move.play()
            case {"type": "write"}:
                step.marks.append("written")
                response = writing.respond(step, move)
            case {"type": "fault", "fault": fault}:
                step.marks.append("injected")
                response = faults.inject(step, fault)
            case _:
                step.request = self._stored.spelled_out(step)
                return await self._send(step)
        return await self._stored.keep(step, response)

    async def _decide(self, step: Step) -> Json | Recording:
        replay = self._replay
        recording = replay.match(step) if replay else None
        if replay and recording:
            if recording.id <= replay.step:
                return self._use(step, replay, recording)
            # A later step is the model's to answer, even when it overtakes the changed one.
            replay.use(recording)
        elif replay and not replay.reached:
            # Sending could spend a key, and a recorded reply would answer another question.
            move = await self._ask(step, replay.difference(step))
            if move["type"] == "replay":
                step.marks.append("stale")
                return self._use(step, replay, replay.expected)
            self._replay = None
            return move
        return await self._ask(step, None) if self._stepping else SEND

    async def _ask(self, step: Step, difference: Difference | None) -> Json:
        decision = await self._pause(step, difference)
        self._stepping = decision["stepping"]
        move: Json = decision["move"]
        return move

    def _use(self, step: Step, replay: Replay, recording: Recording) -> Json | Recording:
        replay.use(recording)
        if recording.id != replay.step:
            step.marks.append("replayed")
            return recording
        # The learner's change takes this reply's place, so no stale reply is used.
        step.marks[:] = ["forked"]
        return replay.move
