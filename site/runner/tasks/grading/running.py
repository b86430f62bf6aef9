"""Runs the learner's program once against a script, and records what it did."""

import ast
import inspect
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from py_agent.practice import Response
from py_agent.testing.scripted_model import Reply
from py_agent.wire import Json, Request, ToolResult

from ...program import run_file
from .failures import Failure, describe, expect, place_of
from .isolation import isolated
from .limits import Guard, Keyboard, Screen
from .model import Model

Answer = Callable[[str, str, bytes], Response]

SLIPS = ("NameError", "UnboundLocalError", "AttributeError", "TypeError")
"""Errors that usually mean a mistake in the code, and are seldom raised on purpose."""


class Host(Protocol):
    """The two things that the browser and CPython do differently."""

    def connect(self, answer: Answer) -> None:
        """From now on, give the method, URL and body of every HTTP request to `answer`."""

    def finish(self, program: Coroutine[Any, Any, Any]) -> None:
        """Run a program that has a top-level `await` to its end."""


@dataclass(frozen=True)
class Run:
    """What a program did. docs/authoring.md describes each field."""

    output: str
    requests: list[Request]
    bodies: list[Json]
    results: list[ToolResult]
    files: dict[str, str]
    error: str = ""
    value: Any = None
    exception: BaseException | None = None

    def expect_steps(self, count: int) -> None:
        """At least this many, since a program may go on to a question of the learner's own."""
        expect(
            len(self.requests) >= count,
            f"The program sends the model {count} request{'s' * (count != 1)}.",
            f"It sent {len(self.requests) or 'none'}.",
        )

    def expect_result(self, text: str, index: int = 0) -> None:
        got = self.results[index].content if index < len(self.results) else None
        expect(
            got is not None and text.casefold() in got.casefold(),
            f"The model is sent a tool result with “{text}” in it.",
            "It was not sent that tool result." if got is None else f"The tool result was “{got}”.",
        )

    def expect_printed(self, text: str) -> None:
        expect(
            text.casefold() in self.output.casefold(),
            f"The program prints “{text}”.",
            "It printed something else." if self.output.strip() else "It printed nothing.",
        )


@dataclass(frozen=True)
class Program:
    """The learner's program, as one scenario is given it."""

    files: Mapping[str, str]
    entry: str
    host: Host
    outputs: list[str] = field(default_factory=list)

    def run(
        self,
        *replies: Reply | Callable[[Request], Reply],
        typed: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        then: Callable[[ModuleType], Any] | None = None,
        may_fail: bool = False,
        replies_for_then: bool = False,
    ) -> Run:
        guard, given = Guard(), {**self.files, **(files or {})}
        model, screen = Model(replies, guard), Screen(guard)
        self.host.connect((Model((), guard) if replies_for_then else model).answer)
        value, exception, crash, ended = None, None, None, False
        with isolated(given) as folder:
            vars(sys).update(stdin=Keyboard(typed, screen), stdout=screen, stderr=screen)
            try:
                with guard.counting_lines(folder):
                    self._execute(folder / self.entry)
                    ended = True
                    if replies_for_then:
                        self.host.connect(model.answer)
                        screen.clear()  # What it printed of the fixed answer would only confuse.
                    value = then(sys.modules["__main__"]) if then else None
            except BaseException as error:
                crash = _crash(error, folder, typed)
                exception = error if crash else None
                if ended and _is_in_the_checks(error, folder):
                    model.broken = error
            written = _files_in(folder, given)
        self.outputs.append("" if screen.closed else screen.getvalue())

        if model.broken:
            raise model.broken
        if guard.failure:
            raise (
                replace(guard.failure, file=crash.file, line=crash.line) if crash else guard.failure
            )
        requests, results = model.scripted.requests, model.scripted.results
        # `may_fail` lets a program give up. A slip, or an error before any request, is a bug.
        if crash and (not may_fail or not requests or crash.happened.startswith(SLIPS)):
            raise crash
        output, ending = self.outputs[-1], crash.happened if crash else ""
        return Run(output, requests, model.bodies, results, written, ending, value, exception)

    def _execute(self, path: Path) -> None:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code = compile(path.read_bytes(), str(path), "exec", flags, dont_inherit=True)
        if code.co_flags & inspect.CO_COROUTINE:
            self.host.finish(run_file(path))
        else:
            # No event loop is started for it, so that it is free to start its own.
            with suppress(StopIteration):
                run_file(path).send(None)


def _crash(error: BaseException, folder: Path, typed: Sequence[str]) -> Failure | None:
    while isinstance(error, BaseExceptionGroup):  # An MCP client wraps whatever is raised in it.
        error = error.exceptions[0]
    place = place_of(error, folder)
    if isinstance(error, Failure):
        return Failure(error.expected, error.happened, *place)
    if isinstance(error, SystemExit) and not error.code:
        return None
    if isinstance(error, SyntaxError):
        return Failure("The code is valid Python.", describe(error), *place)
    if isinstance(error, EOFError) and typed:
        expected = f"The program ends after the last line that is typed, “{typed[-1]}”."
        return Failure(expected, "It called input() again.", *place)
    if isinstance(error, EOFError):
        happened = "It called input(), and nobody types in this scenario."
        return Failure("The program runs without asking for anything.", happened, *place)
    return Failure("The program runs without an error.", describe(error), *place)


def _is_in_the_checks(error: BaseException, folder: Path) -> bool:
    """A function that is missing, or takes other arguments, is the program's fault."""
    is_the_programs = isinstance(error, Failure | AttributeError | TypeError)
    return not is_the_programs and not place_of(error, folder)[0]


def _files_in(folder: Path, given: Mapping[str, str]) -> dict[str, str]:
    """The text files that a program made or changed."""
    found = {}
    for path in folder.rglob("*"):
        with suppress(OSError, UnicodeDecodeError):
            found[path.relative_to(folder).as_posix()] = path.read_bytes().decode()
    return {name: text for name, text in found.items() if given.get(name) != text}
