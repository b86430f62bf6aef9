"""Replies for a scenario's script that are made from what the program sent."""

import re
from collections.abc import Callable
from typing import Any

from py_agent.practice import react, schemas
from py_agent.practice.situation import Move, Situation, call_of, situation_of
from py_agent.testing.scripted_model import Call
from py_agent.wire import Request, ToolSpec

from .failures import Failure, expect


def situation_in(request: Request) -> Situation:
    """The same view of a request's tools and results, whether or not it uses ReAct."""
    return react.situation_in(request) or situation_of(request)


def find_tool(request: Request, about: str) -> ToolSpec:
    """The tool whose name, or else whose description, has one of the words in `"sunset|dusk"`."""
    tools, words = situation_in(request).tools, re.compile(about, re.IGNORECASE)
    fitting = [tool for tool in tools if words.search(tool.name)]
    fitting += [tool for tool in tools if words.search(tool.description)]
    if not fitting:
        offered = ", ".join(tool.name for tool in tools)
        raise Failure(
            f"The model is offered a tool for “{about.partition('|')[0]}”.",
            f"It was offered only {offered}." if tools else "It was offered no tools.",
        )
    return fitting[0]


def call_tool(about: str, *values: Any) -> Callable[[Request], Call]:
    """A call that fits whatever names the learner chose. `values` fill the arguments in order."""

    def reply(request: Request) -> Call:
        tool = find_tool(request, about)
        names = list(schemas.properties(tool.parameters))
        expect(
            len(names) >= len(values),
            f"{tool.name} has an argument for each of: {', '.join(map(repr, values))}.",
            f"Its schema lists {', '.join(names) or 'no arguments'}.",
        )
        return Call(tool.name, dict(zip(names, values, strict=False)))

    return reply


def saying(text: str, *calls: Call) -> Move:
    """One reply with text and then tool calls."""
    return Move(text, tuple(call_of(each.name, each.arguments) for each in calls))


def report(request: Request) -> str:
    """An answer that repeats the results of the latest tool calls, as the program sent them."""
    turns = situation_in(request).turns
    results = [result.content for result in turns[-1].results] if turns else []
    return f"I found: {'; '.join(results)}" if results else "I was sent no tool result."
