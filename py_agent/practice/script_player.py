"""Finds the rule that fits a conversation, and plays its next step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from py_agent.practice import schemas
from py_agent.practice.reports import NO_SOURCE, no_rule
from py_agent.practice.script_file import Call, Pattern, Rule, Step
from py_agent.practice.situation import (
    Move,
    Situation,
    as_text,
    call_of,
    failed,
    same_calls,
    same_name,
)
from py_agent.practice.templates import fill, fill_text, name_for, placeholders
from py_agent.practice.wording import plain
from py_agent.wire import Json, ToolCall

COMPARED_TURNS = 20
"""Each comparison plays the script again, so a runaway loop is not compared to its end."""


def play(rules: Sequence[Rule], situation: Situation) -> Move | None:
    """The scripted move, or None if no rule is for this question."""
    move = _next_move(rules, situation)
    if move is None or _followed(rules, situation):
        return move
    return no_rule(situation)


def _followed(rules: Sequence[Rule], situation: Situation) -> bool:
    """Whether the calls so far are the script's own. After others, its words could be false."""
    for position, turn in enumerate(situation.turns[:COMPARED_TURNS]):
        meant = _next_move(rules, replace(situation, turns=situation.turns[:position]))
        if meant and meant.source == NO_SOURCE:
            return False
        if meant and meant.calls and not same_calls(meant.calls, turn.calls):
            return False
    return True


def _next_move(rules: Sequence[Rule], situation: Situation) -> Move | None:
    for rule in rules:
        values = _match(rule, situation)
        if values is None:
            continue
        rule = _one_call_a_step(rule) if situation.one_at_a_time else rule
        position = len(situation.turns)
        if position >= len(rule.steps) and not rule.steps[-1].repeat:
            return no_rule(situation)
        step = _step_at(rule, position)
        latest = [result.content for turn in situation.turns[-1:] for result in turn.results]
        if step.if_result and _search(step.if_result, latest) is None:
            return no_rule(situation)
        try:
            return _move(step, _values(rule, situation, values), situation)
        except LookupError:
            # The tool did not return what the script expects, so the script's words could be false.
            return no_rule(situation)
    return None


def _one_call_a_step(rule: Rule) -> Rule:
    steps: list[Step] = []
    for step in rule.steps:
        steps.append(replace(step, calls=step.calls[:1]))
        steps += [
            Step(calls=(call,), repeat=step.repeat, source=step.source) for call in step.calls[1:]
        ]
    return replace(rule, steps=tuple(steps))


def _step_at(rule: Rule, position: int) -> Step:
    return rule.steps[min(position, len(rule.steps) - 1)]


def _match(rule: Rule, situation: Situation) -> dict[str, str] | None:
    """The named groups of the rule's conditions, or None if it does not fit."""
    earlier = (
        text
        for message in reversed(situation.earlier)
        for text in (message.text, *(result.content for result in message.tool_results))
    )
    values: dict[str, str] = {}
    for pattern, texts in (
        (rule.whole_question, [plain(situation.question)]),
        (rule.question, [situation.question]),
        (rule.system, [situation.system]),
        (rule.earlier, [*earlier, situation.system]),
        (rule.result, [result.content for result in reversed(situation.results)]),
    ):
        groups = _search(pattern, texts) if pattern else {}
        if groups is None:
            return None
        values |= groups
    if (rule.tools == () and situation.tools) or not all(map(situation.tool, rule.tools or ())):
        return None
    fits = all(_can_call(call, situation) for step in rule.steps for call in step.calls)
    return values if fits else None


def _search(pattern: Pattern, texts: Iterable[str]) -> dict[str, str] | None:
    for text in texts:
        if match := pattern.search(text):
            return match.groupdict("")
    return None


def _can_call(call: Call, situation: Situation) -> bool:
    tool = situation.tool(call.tool)
    if call.bad or tool is None:
        return call.bad and bool(situation.tools)
    if isinstance(call.args, str) or "guessed" in tool.parameters:
        return True
    needed, taken = schemas.required(tool.parameters), schemas.properties(tool.parameters)
    return set(needed) <= call.args.keys() <= taken.keys()


def _values(rule: Rule, situation: Situation, groups: dict[str, str]) -> dict[str, str]:
    """What each placeholder stands for. A result that is an error fills only `{error}`."""
    results = situation.results
    named: dict[str, str | None] = {"question": situation.question}
    named["step"] = str(len(situation.turns) + 1)
    for position, turn in enumerate(situation.turns):
        for call, result in zip(_step_at(rule, position).calls, turn.results, strict=False):
            if same_name(call.tool, result.name):
                content = None if failed(result) else result.content
                named |= {name_for(call.tool): content, call.name: content}
    if results:
        named["error" if failed(results[-1]) else "result"] = results[-1].content
        named["results"] = "\n".join(result.content for result in results)
    values = {name: value for name, value in named.items() if value is not None} | groups
    for position, step in enumerate(rule.steps[: len(situation.turns) + 1]):
        seen = [r for turn in situation.turns[:position] for r in turn.results if not failed(r)]
        for pattern in step.find:
            found = _search(pattern, [result.content for result in reversed(seen)])
            if found is None:
                raise LookupError(pattern.pattern)
            values |= found
    return values


def _move(step: Step, values: dict[str, str], situation: Situation) -> Move:
    text = fill_text(step.say if step.raw is None else step.raw, values)
    if step.json is not None:
        text = as_text(_fitted(step.json, values, situation.output_schema or {}))
    calls = tuple(_call(call, values, situation) for call in step.calls)
    thought = fill_text(step.thought, values)
    return Move(text, calls, thought, step.stop, step.raw is not None, step.error, step.source)


def _call(call: Call, values: dict[str, str], situation: Situation) -> ToolCall:
    tool = None if call.bad else situation.tool(call.tool)
    name = tool.name if tool else call.tool
    if isinstance(call.args, str):
        return call_of(name, fill_text(call.args, values))
    return call_of(name, _fitted(call.args, values, tool.parameters if tool else {}))


def _fitted(template: Json, values: dict[str, str], schema: Json) -> Json:
    fields = schemas.properties(schema)
    filled: dict[str, Any] = fill(template, values)
    return {
        name: schemas.fitted(value, fields[name])
        if name in fields and any(placeholders(template[name]))
        else value
        for name, value in filled.items()
    }
