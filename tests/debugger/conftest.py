"""The runner's debugger in CPython, with real SDK clients and a list in place of the page."""

import asyncio
import importlib
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType, SimpleNamespace
from unittest.mock import Mock, patch
from urllib.parse import urlsplit

import httpx2
import pytest
from py_agent.practice import PracticeModel

RUNNER = Path(__file__).parents[2] / "site/runner"


@pytest.fixture(scope="session")
def runner():
    package = ModuleType("debugged_runner")
    package.__path__ = [str(RUNNER)]
    sys.modules[package.__name__] = package
    sys.modules["pyodide.ffi"] = Mock()
    names = ("page", "tasks.debug", "tasks.debug.clock")
    names += ("http.exchange", "http.trace", "http.trace_parts")
    try:
        modules = [importlib.import_module(f"{package.__name__}.{name}") for name in names]
    finally:
        del sys.modules["pyodide.ffi"]
    return SimpleNamespace(**{m.__name__.rpartition(".")[2]: m for m in modules})


@dataclass
class Seen:
    """What became of one run."""

    result: object = None
    requests: list = field(default_factory=list)
    replies: list = field(default_factory=list)
    pauses: list = field(default_factory=list)
    sent: list = field(default_factory=list)
    """The bodies that got past the debugger."""

    @property
    def marks(self):
        return [" ".join(reply["marks"]) for reply in sorted(self.replies, key=lambda r: r["id"])]

    def fork(self, step, move):
        replies = {reply["id"]: reply for reply in self.replies}
        return [{"request": r, "reply": replies[r["id"]]} for r in self.requests], step, move


@pytest.fixture
def debug(runner):
    """Runs `await program(http_client)`. With `moves` it steps, and runs on after the last."""

    def run(program, moves=(), fork=None, provider="openai", stepping=None):
        seen, model, left = Seen(), PracticeModel(), list(moves)

        async def send(request):
            seen.sent.append(json.loads(request.body))
            reply = model.respond(request.method, urlsplit(request.url).path, request.body)
            body = runner.exchange.Pieces(reply.chunks)
            return runner.exchange.Response(reply.status, reply.headers, body)

        async def pause(step, difference):
            seen.pauses.append(difference or step.id)
            waiting = len(seen.pauses)
            await asyncio.sleep(0)
            assert len(seen.pauses) == waiting, "Another request paused during this pause."
            return {"move": left.pop(0), "stepping": bool(left) and stepping is not False}

        def emit(text):
            event = json.loads(text)
            (seen.requests if event["type"] == "request" else seen.replies).append(event)

        async def handle(request):
            try:
                ours = runner.exchange.Request("POST", str(request.url), {}, request.content)
                response = await trace.send(ours)
            except TimeoutError as error:
                raise httpx2.ReadTimeout(str(error)) from None
            body = await response.read_all()
            return httpx2.Response(response.status, headers=response.headers, content=body)

        trace = runner.trace.Trace(send, lambda url: provider)
        replay = fork and runner.debug.Replay(*fork)
        steps = bool(left) if stepping is None else stepping
        trace.answer = runner.debug.Debugger(trace.answer, pause, steps, replay).answer
        with patch.object(runner.page, "bridge", SimpleNamespace(emit=emit)):
            client = httpx2.AsyncClient(transport=httpx2.MockTransport(handle))
            seen.result = asyncio.run(program(client))
        return seen

    return run
