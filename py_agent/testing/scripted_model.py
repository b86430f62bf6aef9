"""A model whose replies a test writes in Python, and which remembers what it was asked."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self

from py_agent.practice import PracticeModel, Response, built_in
from py_agent.practice.situation import HttpError, Move, Situation, as_text, call_of, same_name
from py_agent.providers import CHOICE_VARIABLE, every_provider_at
from py_agent.wire import Request, ToolResult
from py_agent.wire.lenient import parse

HAS_SOCKETS = sys.platform != "emscripten"


@dataclass(frozen=True)
class Call:
    """A tool call, in a script or in the record of what happened."""

    name: str
    arguments: dict[str, Any] | str

    def __repr__(self) -> str:
        given = self.arguments
        listed = [repr(given)] if isinstance(given, str) else [f"{k}={given[k]!r}" for k in given]
        return f"call({', '.join([repr(self.name), *listed])})"


Reply = str | dict[str, Any] | Call | list[Call] | Move


def call(name: str, raw: str | None = None, /, **arguments: Any) -> Call:
    """A call of the tool `name`. `raw` is sent in place of the arguments, to test broken JSON."""
    return Call(name, arguments if raw is None else raw)


def error(
    status: int, message: str = "", *, code: str | None = None, retry_after: float | None = None
) -> Move:
    """An HTTP error in place of one reply."""
    return Move(error=HttpError(status, message, code, retry_after))


def refusal(text: str = "I cannot help with that.") -> Move:
    """A reply that is marked as refused."""
    return Move(text, stop="refused")


def truncated(text: str) -> Move:
    """A reply that is marked as cut off by the limit on tokens."""
    return Move(text, stop="truncated")


class ScriptedModel:
    """Gives these replies in order. Inside its `with`, every provider's requests come to it.

    It redirects through the environment, so code that passes its own `base_url` must pass `url`.

    A reply is text, a dict for a JSON answer, a `call`, a list of calls made in parallel, an
    `error`, a `refusal` or `truncated` text. It can also be a function that makes one of those from
    the request. With no replies, it has only the practice model's built-in rules.

    Attributes:
        requests: Each request so far, with its `messages`, `system`, `tools` and `settings`.
        calls: Each tool call that the model has made.
        results: Each tool result that it has been sent.
        url: Its base URL, for a client that does not read the environment.
    """

    def __init__(self, *replies: Reply | Callable[[Request], Reply]) -> None:
        self.requests: list[Request] = []
        self.calls: list[Call] = []
        self.results: list[ToolResult] = []
        self.url = ""
        self._replies = [reply if callable(reply) else _move(reply) for reply in replies]
        self._calls_on_offer: list[Call] = []
        self._problem: BaseException | None = None
        self._awaiting_results = 0
        self._stack = ExitStack()
        self._model = PracticeModel(decide=self._decide)

    def __enter__(self) -> Self:
        # These are slow to import, and `respond` needs none of them.
        from unittest.mock import patch

        self._stack.enter_context(patch.dict(os.environ))
        if HAS_SOCKETS:
            from py_agent.practice.server import Server

            self.url = self._stack.enter_context(Server(self._model)).url
        else:
            from py_agent.testing.intercepting import intercept

            self.url = self._stack.enter_context(intercept(self._model))
        os.environ |= {CHOICE_VARIABLE: "practice", "ANTHROPIC_AUTH_TOKEN": "not-a-real-key"}
        os.environ |= every_provider_at(self.url, "not-a-real-key")
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()
        if self._problem:  # The code under test saw only an HTTP error, and may have hidden it.
            raise self._problem

    def respond(self, method: str, url_path: str, body: bytes) -> Response:
        """Answer one HTTP request with no server and no `with`, for a transport of your own."""
        response = self._model.respond(method, url_path, body)
        if self._problem:
            raise self._problem
        return response

    def assert_called(self, name: str, /, **arguments: Any) -> None:
        """Fail unless this tool was on offer, and was called with at least these arguments."""
        __tracebackhide__ = True
        for made in self._calls_on_offer:
            given = made.arguments if isinstance(made.arguments, dict) else {}
            if same_name(made.name, name) and arguments.items() <= given.items():
                return
        happened = f"The calls were {self.calls}."
        if any(same_name(c.name, name) and c not in self._calls_on_offer for c in self.calls):
            happened += f" But the model called {name} when it was offered no such tool."
        raise AssertionError(f"Expected {Call(name, arguments)}. {happened}")

    def assert_not_called(self, name: str) -> None:
        """Fail if the model called this tool."""
        __tracebackhide__ = True
        if made := [each for each in self.calls if same_name(each.name, name)]:
            raise AssertionError(f"Expected no call of {name}, but there was {made[0]}.")

    def assert_finished(self) -> None:
        """Fail unless every reply in the script was asked for."""
        __tracebackhide__ = True
        if len(self.requests) < len(self._replies):
            used, written = len(self.requests), len(self._replies)
            raise AssertionError(f"Only {used} of the script's {written} replies were asked for.")

    def _decide(self, request: Request, situation: Situation) -> Move:
        is_retry = bool(self.requests) and request.messages == self.requests[-1].messages
        self.requests.append(request)
        if self._awaiting_results and situation.turns and not is_retry:
            self._awaiting_results -= 1
            self.results += situation.turns[-1].results
        try:
            move = self._next(request) if self._replies else built_in.play(situation)
        except BaseException as problem:  # pytest's own failures are no `Exception`.
            self._problem = self._problem or problem
            move = error(400, f"The test's script failed: {problem}")
        for made in move.calls:
            arguments = parse(made.arguments)
            self.calls.append(
                Call(made.name, arguments if type(arguments) is dict else made.arguments)
            )
            if _is_on_offer(made.name, request, situation):
                self._calls_on_offer.append(self.calls[-1])
        self._awaiting_results += bool(move.calls)  # A tool may run an agent that calls tools too.
        return move

    def _next(self, request: Request) -> Move:
        if len(self.requests) > len(self._replies):
            raise AssertionError(
                f"The model was asked for reply {len(self.requests)}, but the script has only "
                f"{len(self._replies)}."
            )
        reply = self._replies[len(self.requests) - 1]
        return _move(reply(request)) if callable(reply) else reply


def _is_on_offer(name: str, request: Request, situation: Situation) -> bool:
    if request.tools:
        return any(name == tool.name for tool in request.tools)
    # A ReAct prompt can describe its tools in any form, but it has to name them.
    named = re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", situation.system)
    return bool(situation.tool(name) if situation.tools else named and "Action" in situation.system)


def _move(reply: Reply) -> Move:
    if isinstance(reply, Move):
        return reply
    if isinstance(reply, str | dict):
        # Text that already has ReAct's lines is not wrapped in them again.
        text = as_text(reply)
        return Move(text, raw="Action:" in text or "Final Answer:" in text)
    calls = reply if isinstance(reply, list) else [reply]
    if not all(isinstance(each, Call) for each in calls):
        raise TypeError(
            f"{reply!r} is not a reply. Use text, a dict, call(...), a list of calls or error(...)."
        )
    return Move(calls=tuple(call_of(each.name, each.arguments) for each in calls))
