"""Reads a practice script, and says what is wrong with a malformed one."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from py_agent.practice.lines import LINE, with_line_numbers
from py_agent.practice.situation import HttpError, Source
from py_agent.practice.templates import BUILT_IN, FILTERS, name_for, placeholders
from py_agent.practice.wording import whole
from py_agent.wire import Json, Stop

VERSION = 1
Pattern = re.Pattern[str]
_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}


class ScriptError(ValueError):
    """A script that cannot be used. The message names the file, the place and the cause."""


@dataclass(frozen=True)
class Call:
    """A tool call in a script."""

    tool: str
    args: Json | str
    name: str = ""
    """The placeholder for its result."""
    bad: bool = False


@dataclass(frozen=True)
class Step:
    """One reply in a script."""

    say: str = ""
    calls: tuple[Call, ...] = ()
    json: Json | None = None
    find: tuple[Pattern, ...] = ()
    if_result: Pattern | None = None
    thought: str = ""
    raw: str | None = None
    stop: Stop | None = None
    repeat: bool = False
    error: HttpError | None = None
    source: Source | None = None


@dataclass(frozen=True)
class Rule:
    """The replies to a question, and the conditions on which they are given."""

    steps: tuple[Step, ...]
    whole_question: Pattern | None = None
    question: Pattern | None = None
    system: Pattern | None = None
    earlier: Pattern | None = None
    result: Pattern | None = None
    tools: tuple[str, ...] | None = None


def load_script(path: Path) -> tuple[Rule, ...]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        script = tomllib.loads(text)
    except UnicodeDecodeError:
        raise ScriptError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ScriptError(f"{path.name} is not valid TOML: {error}") from None
    if script.get("version", VERSION) != VERSION:
        raise ScriptError(
            f"{path.name} has version {script['version']!r}, and this py_agent reads version "
            f"{VERSION}. Upgrade py_agent."
        )
    _check(script, path.name, version=int, rule=(list, dict))
    rules = _numbered(script.get("rule", []), f"{path.name}, rule")
    checked = [_rule(table, where) for table, where in rules]
    numbered = _listed(with_line_numbers(text).get("rule", []))
    return tuple(_located(*pair, path.name) for pair in zip(checked, numbered, strict=True))


def _located(rule: Rule, numbered: Json, file: str) -> Rule:
    """The rule, with each step's place. A step written as `step.say = ...` has its rule's."""
    steps = (
        replace(step, source=Source("script", file, table.get(LINE) or numbered.get(LINE, 1)))
        for step, table in zip(rule.steps, _listed(numbered["step"]), strict=True)
    )
    return replace(rule, steps=tuple(steps))


def _rule(table: Any, where: str) -> Rule:
    conditions = dict.fromkeys(("question", "system", "earlier", "result"), _anywhere)
    conditions["whole_question"] = whole
    _check(table, where, step=(list, dict), tools=list, **dict.fromkeys(conditions, str))
    patterns = {
        key: _pattern(table[key], f"{where}, {key}", compile)
        for key, compile in conditions.items()
        if key in table
    }
    tools = tuple(map(str, table["tools"])) if "tools" in table else None
    known = {*BUILT_IN, *(name for p in patterns.values() for name in p.groupindex)}
    steps: list[Step] = []
    for step_table, at in _numbered(table.get("step", []), f"{where}, step"):
        if steps and steps[-1].repeat:
            raise ScriptError(f"{at}: it is never reached, because the step before it repeats.")
        step = _step(step_table, at)
        known |= {name for pattern in step.find for name in pattern.groupindex}
        _check_placeholders(step, known, at)
        known |= {name for call in step.calls for name in (call.name, name_for(call.tool)) if name}
        steps.append(step)
    if not steps:
        raise ScriptError(f"{where}: it has no steps. Add a [[rule.step]] below it.")
    return Rule(tuple(steps), tools=tools, **patterns)


def _step(table: Any, where: str) -> Step:
    texts = dict.fromkeys(("say", "thought", "raw", "stop", "if_result"), str)
    _check(
        table,
        where,
        call=(list, dict),
        find=(list, str),
        json=dict,
        error=dict,
        repeat=bool,
        **texts,
    )
    if not table.keys() & {"say", "call", "json", "raw", "stop", "error"}:
        raise ScriptError(f"{where}: it has no reply. Give it `say`, `call`, `json` or `error`.")
    if len(table.keys() & {"say", "json", "raw"}) > 1:
        raise ScriptError(f"{where}: only one of `say`, `json` and `raw` can be its text.")
    if table.get("stop") not in (None, "truncated", "refused"):
        raise ScriptError(f'{where}: `stop` must be "truncated" or "refused".')
    return Step(
        table.get("say", ""),
        tuple(_call(call, at) for call, at in _numbered(table.get("call", []), f"{where}, call")),
        table.get("json"),
        tuple(_pattern(p, at) for p, at in _numbered(table.get("find", []), f"{where}, find")),
        _pattern(table["if_result"], f"{where}, if_result") if "if_result" in table else None,
        table.get("thought", ""),
        table.get("raw"),
        table.get("stop"),
        table.get("repeat", False),
        _error(table["error"], f"{where}, error") if "error" in table else None,
    )


def _call(table: Any, where: str) -> Call:
    _check(table, where, tool=str, args=(dict, str), bad=bool, **{"as": str})
    if not table.get("tool"):
        raise ScriptError(f"{where}: it needs `tool`, the name of the tool to call.")
    return Call(table["tool"], table.get("args", {}), table.get("as", ""), table.get("bad", False))


def _error(table: Json, where: str) -> HttpError:
    _check(table, where, status=int, message=str, code=str, retry_after=(float, int), times=int)
    if not 400 <= table.get("status", 0) <= 599:
        raise ScriptError(f"{where}: it needs a `status` from 400 to 599.")
    return HttpError(**table)


def _anywhere(pattern: str) -> Pattern:
    return re.compile(pattern, re.IGNORECASE)


def _pattern(text: Any, where: str, compile: Callable[[str], Pattern] = _anywhere) -> Pattern:
    try:
        return compile(text)
    except (re.error, TypeError) as error:
        raise ScriptError(f"{where}: {text!r} is not a regular expression: {error}.") from None


def _listed(value: Any) -> list[Any]:
    """One value can stand for a list."""
    return value if isinstance(value, list) else [value]


def _numbered(value: Any, where: str) -> Iterator[tuple[Any, str]]:
    """Each item of a list, with its place."""
    for number, item in enumerate(_listed(value), 1):
        yield item, f"{where} {number}"


def _check(table: Any, where: str, /, **allowed: type | tuple[type, ...]) -> None:
    if not isinstance(table, dict):
        raise ScriptError(f"{where}: it must be a table, such as {{ key = value }}.")
    for key, value in table.items():
        if key not in allowed:
            raise ScriptError(f"{where}: `{key}` is not a key here. {_hint(key, set(allowed))}")
        kinds = allowed[key]
        if not isinstance(value, kinds):
            names = [_KINDS[kind] for kind in (kinds if isinstance(kinds, tuple) else [kinds])]
            raise ScriptError(f"{where}: `{key}` must be {' or '.join(names)}.")


def _check_placeholders(step: Step, known: set[str], where: str) -> None:
    templates = [step.say, step.thought, step.raw, step.json, *(call.args for call in step.calls)]
    for name, filter in placeholders(templates):
        if name not in known:
            raise ScriptError(f"{where}: nothing fills {{{name}}}. {_hint(name, known)}")
        if filter and filter not in FILTERS:
            raise ScriptError(f"{where}: `{filter}` is no filter. {_hint(filter, set(FILTERS))}")


def _hint(wrong: str, right: set[str]) -> str:
    close = get_close_matches(wrong, right, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(sorted(right))}."
