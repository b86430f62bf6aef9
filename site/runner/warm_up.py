"""Runs at build time, just before the snapshot is taken.

The SDKs import much of themselves, and build their pydantic validators, only at first use.
Whatever is used here is ready in every run. Anything else still works, and is loaded when needed.
"""

import asyncio
import gc
import importlib
import linecache
import os
import sys
from typing import Any

from py_agent import Agent, anthropic_settings, openai_settings, tool, tools
from py_agent.prices import price
from py_agent.providers import OPENAI, PRACTICE
from py_agent.wire import Usage

from . import main, tracebacks
from .job import Job
from .packages import imports

COMMON_MODULES = (
    *("csv", "dataclasses", "decimal", "difflib", "encodings.idna", "encodings.utf_8_sig"),
    *("fractions", "pprint", "statistics", "string", "tempfile", "textwrap", "unicodedata"),
    *("_strptime", "_colorize", "concurrent.futures.thread", "dotenv", "py_agent.testing"),
)

QUESTION: Any = [{"role": "user", "content": "Add 1 and 2."}]
SCHEMA = {"type": "object", "properties": {"a": {"type": "number"}, "b": {"type": "number"}}}


def add(a: float, b: float = 0) -> float:
    """Add two numbers.

    Args:
        a: The first.
        b: The second.
    """
    return a + b


def warm_up(sdk: str) -> None:
    environment = dict(os.environ)
    main.prepare(Job("program"))
    for name in COMMON_MODULES:
        importlib.import_module(name)
    price(OPENAI.id, OPENAI.default_model, Usage(1, 1))
    tools.weather("Oslo")
    for mistake in ("prnt(1)", "if 1 pass", "[].apend(1)"):
        try:
            exec(mistake)
        except Exception as error:
            tracebacks.describe(error)
    if sdk == "openai":
        _use_openai()
        _use_agent(PRACTICE.id)
        _use_agent(OPENAI.id)
    else:
        _use_anthropic()
        _use_agent("anthropic")

    os.environ.clear()
    os.environ.update(environment)
    for folder in [f for f in sys.path_importer_cache if not f.startswith(imports.STDLIB[:-1])]:
        del sys.path_importer_cache[folder]
    sys._clear_internal_caches()
    linecache.clearcache()
    gc.collect()
    gc.freeze()  # These objects never die, so later collections need not visit them.


def _finish(call: Any) -> None:
    """The practice model never waits, so an eager task ends before the event loop has turned."""
    asyncio.Task(call, loop=asyncio.get_event_loop(), eager_start=True).result()


def _use_agent(model: str) -> None:
    adding = [tool(add)]
    Agent(model=model, tools=adding).run("Add 1 and 2.")
    Agent(model=model, tools=adding, pattern="react").run("Add 1 and 2.")
    list(Agent(model=model, tools=adding).stream("Add 1 and 2."))


def _use_openai() -> None:
    from openai import AsyncOpenAI, OpenAI

    settings = openai_settings()
    client = OpenAI(**settings.client)
    function = {"name": "add", "description": "Add two numbers.", "parameters": SCHEMA}
    ask: Any = {"model": "any", "tools": [{"type": "function", "function": function}]}

    message = client.chat.completions.create(**ask, messages=QUESTION).choices[0].message
    results: Any = [
        {"role": "tool", "tool_call_id": c.id, "content": "3"} for c in message.tool_calls
    ]
    client.chat.completions.create(**ask, messages=[*QUESTION, message, *results])
    list(client.chat.completions.create(**ask, messages=QUESTION, stream=True))
    client.responses.create(model="any", input="Hello")
    _finish(AsyncOpenAI(**settings.client).chat.completions.create(**ask, messages=QUESTION))


def _use_anthropic() -> None:
    from anthropic import Anthropic, AsyncAnthropic

    settings = anthropic_settings()
    client = Anthropic(**settings.client)
    adding = {"name": "add", "description": "Add two numbers.", "input_schema": SCHEMA}
    ask: Any = {"model": "any", "max_tokens": 100, "tools": [adding]}

    blocks = client.messages.create(**ask, messages=QUESTION).content
    calls = [block for block in blocks if block.type == "tool_use"]
    results = [{"type": "tool_result", "tool_use_id": call.id, "content": "3"} for call in calls]
    turns: Any = [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
    client.messages.create(**ask, messages=[*QUESTION, *turns])
    with client.messages.stream(**ask, messages=[*QUESTION, *turns]) as stream:
        stream.get_final_message()
    _finish(AsyncAnthropic(**settings.client).messages.create(**ask, messages=QUESTION))
