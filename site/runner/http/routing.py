"""Decides who answers a request: the practice model, the device model or a server."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from py_agent.failures import diagnose
from py_agent.models.retries import countdown
from py_agent.practice import PracticeModel
from py_agent.practice.model import error_response
from py_agent.practice.script_file import ScriptError
from py_agent.practice.situation import HttpError
from py_agent.providers import DEVICE, PRACTICE, PROVIDERS
from py_agent.wire import format_of

from .. import page
from ..job import Job
from . import broker
from .device import Device
from .exchange import Pieces, Request, Response


class Router:
    def __init__(self, job: Job, program: Path) -> None:
        self._job, self._program = job, program
        self._practice: PracticeModel | None = None
        self._device = Device(job.settings[DEVICE.id].model)
        self._reported: set[str] = set()
        self._passing: dict[str, str] | None = None
        self._faulty: dict[str, str] | None = None

    def answerer(self, url: str) -> str | None:
        """The provider that will answer at this address, if any will."""
        provider = self._job.provider_at(url)
        stands_in = self._job.provider in (PRACTICE.id, DEVICE.id)  # For every other provider.
        return self._job.provider if provider not in (None, PRACTICE.id) and stands_in else provider

    async def send(self, request: Request) -> Response:
        provider = self.answerer(request.url)
        if provider == PRACTICE.id:
            return self._practise(request)
        try:
            return await (self._ask(provider, request) if provider else broker.fetch(request))
        except broker.Unanswered as error:
            self._report(error.problem)
            raise

    def explain_failed_run(self) -> None:
        """Report a fault that was left to the program's own retries, now that they have failed."""
        if self._passing:
            self._report(self._passing)

    def note_fault(self, provider: str, why: str) -> None:
        """The SDKs take a stream that ends early, or a proxy's web page, for a reply."""
        if provider in PROVIDERS and provider != PRACTICE.id:
            self._faulty = {
                "kind": "server_error",
                "message": f"{PROVIDERS[provider].name} gave no usable reply. {why[:400]}",
                "next": "Try again. If it lasts, check your connection and Settings.",
                "provider": provider,
            }

    def explain_last_reply(self) -> None:
        """Even a program that ended well may have had only part of its answer."""
        if self._faulty:
            self._report(self._faulty)

    def _practise(self, request: Request) -> Response:
        path = urlsplit(request.url).path
        try:
            self._practice = self._practice or PracticeModel.for_program(self._program)
            reply = self._practice.respond(request.method, path, request.body)
        except ScriptError as error:  # If it were raised, an SDK would call it a network fault.
            reply = error_response(format_of(path) or "chat", HttpError(400, str(error)))
        return Response(reply.status, dict(reply.headers), Pieces(reply.chunks))

    async def _ask(self, provider: str, request: Request, waits: int = 0) -> Response:
        self._passing = self._faulty = None
        response = await (self._device if provider == DEVICE.id else broker).fetch(request)
        if response.status < 400:
            return response
        body, model = await response.read_all(), _model_in(request)
        failure = diagnose(provider, response.status, response.headers, body, model)
        if wait := countdown(failure, waits):
            message = f"{PROVIDERS[provider].name} has reached its limit for this minute."
            page.emit("countdown", seconds=wait, message=message)
            await asyncio.sleep(wait)
            return await self._ask(provider, request, waits + 1)

        problem = {
            "kind": failure.kind,
            "message": failure.message,
            "next": failure.next,
            "detail": failure.detail,
            "provider": provider,
            "model": model,
        }
        if failure.retry and failure.kind != "rate_limit":
            self._passing = problem
            return Response(response.status, response.headers, Pieces([body]))
        self._report(problem)
        # The SDKs retry every 429, even for an empty account, unless this header says not to.
        headers = {**response.headers, "x-should-retry": "false"}
        return Response(response.status, headers, Pieces([body]))

    def _report(self, problem: dict[str, str]) -> None:
        if problem["message"] not in self._reported:  # The SDKs try each request three times.
            self._reported.add(problem["message"])
            page.emit(**{**problem, "type": "problem"})


def _model_in(request: Request) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return str(json.loads(request.body)["model"])
    return ""
