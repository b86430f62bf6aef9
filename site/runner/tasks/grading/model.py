"""Answers every HTTP request of a program that is being graded. None goes any further."""

import json
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from py_agent import wire
from py_agent.practice import Response
from py_agent.testing import ScriptedModel
from py_agent.testing.scripted_model import Reply

from .failures import Failure
from .limits import ENDS, Guard

MOST_REQUESTS = 50
AFTER_THE_SCRIPT = "This scenario has no more replies."

Script = Sequence[Reply | Callable[[wire.Request], Reply]]


class Model:
    def __init__(self, replies: Script, guard: Guard) -> None:
        # A learner may have added a question of their own, which is no mistake.
        self.scripted = ScriptedModel(*replies, *[AFTER_THE_SCRIPT] * MOST_REQUESTS)
        self.bodies: list[wire.Json] = []
        self.broken: BaseException | None = None
        """An error in one of the scenario's own functions."""
        self._guard = guard

    def answer(self, method: str, url: str, body: bytes) -> Response:
        address, answered = urlsplit(url), len(self.scripted.requests)
        if not wire.format_of(address.path) and "models" not in address.path.split("/"):
            happened = f"It asked {address.hostname} for something. A check has no network."
            self._guard.stop(Failure("The program talks only to the model.", happened))
        if answered >= MOST_REQUESTS:
            happened = f"It sent the model {MOST_REQUESTS} requests, and was still asking."
            self._guard.stop(Failure(ENDS, happened))
        try:
            response = self.scripted.respond(method, address.path, body)
        except Failure as failure:
            self._guard.stop(failure)
        except Exception as error:
            self.broken = error
            self._guard.stop(Failure("", ""))
        if len(self.scripted.requests) > answered:
            self.bodies.append(json.loads(body))
        elif response.status == 400:
            reason = json.loads(response.chunks[0])["error"]["message"]
            happened = f"Request {answered + 1} was refused with status 400: {reason}"
            self._guard.stop(Failure("A provider would accept every request.", happened))
        return response
