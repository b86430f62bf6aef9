"""The few rules that need no script. Each reads the whole question, or does not apply."""

import re
from dataclasses import replace

from py_agent.practice.lookups import Lookup, read_lookup
from py_agent.practice.numbers import number_called, only_number
from py_agent.practice.plan import NoRule, Plan, one_at_a_time
from py_agent.practice.recall import recall
from py_agent.practice.reports import no_rule, report
from py_agent.practice.situation import Move, Situation, Source, failed, same_calls
from py_agent.practice.structured import structured
from py_agent.practice.sums import read_sum, work_out
from py_agent.practice.wording import LONGEST_QUESTION, plain
from py_agent.wire import ToolSpec

_POLITENESS = re.compile(
    r"(?i)^(?:please|can you|could you) |,? please$|[.?] use (?:the|a|your) \w+(?: tool)?$"
)
_THEN = re.compile(r"(?i)(?:[,.]? and|[,.])(?: then)? (?=[a-z])| then ")


def play(situation: Situation) -> Move:
    """The next move by a built-in rule, or the reply that says that there is none."""
    try:
        return _by_rule(situation)
    except NoRule:
        return no_rule(situation)


def _by_rule(situation: Situation) -> Move:
    if len(situation.question) > LONGEST_QUESTION:
        raise NoRule
    question = _POLITENESS.sub("", plain(situation.question))
    before = [plain(message.text) for message in situation.earlier if message.role == "user"]
    tools = [t for t in situation.tools if t.name == situation.tool_choice] or [*situation.tools]

    if expression := read_sum([question]) or read_sum(_clauses(question)):
        return _replay("arithmetic", _sum(expression, tools), situation)
    if lookup := read_lookup(question, tools, before):
        return _replay("lookup", _look_up(lookup), situation)
    first, *rest = _clauses(question)
    lookup = read_lookup(first, tools, before)
    if lookup and len(lookup.calls) == 1 and read_sum(rest, start=1):
        return _replay("lookup, then arithmetic", _look_up_and_sum(lookup, rest, tools), situation)
    if situation.output_schema is None and (said := recall(question, before)):
        return Move(said, source=Source("built_in", "memory"))
    raise NoRule


def _clauses(question: str) -> list[str]:
    """There are two in "Add 3 and 4, then double it"."""
    return _THEN.split(question)


def _sum(expression: str, tools: list[ToolSpec]) -> Plan[str]:
    number = yield from work_out(expression, tools)
    return "" if number is None else f"The answer is {number}."


def _look_up(lookup: Lookup) -> Plan[str]:
    yield lookup.calls
    return ""


def _look_up_and_sum(lookup: Lookup, clauses: list[str], tools: list[ToolSpec]) -> Plan[str]:
    [result] = yield lookup.calls
    # In "Nothing on 'population of Area 51'", the quoted words are only the query.
    found = re.sub(r"'[^']*'", "", result.content)
    number = number_called(lookup.topic, found) if lookup.topic else None
    if number is None and not re.search(r"[^\W\d]{4}", found):
        number = only_number(found)
    expression = None if number is None else read_sum(clauses, start=number)
    if expression is None:
        raise NoRule
    return (yield from _sum(expression, tools))


def _replay(rule: str, plan: Plan[str], situation: Situation) -> Move:
    """Send the turns so far through a new plan, to find its next step."""
    move = Move(source=Source("built_in", rule))
    plan = one_at_a_time(plan) if situation.one_at_a_time else plan
    ending = ""
    try:
        calls = next(plan)
        for turn in (turn for turn in situation.turns if turn.calls):
            if not same_calls(calls, turn.calls) or len(turn.results) != len(calls):
                raise NoRule
            if any(map(failed, turn.results)):
                break
            calls = plan.send(list(turn.results))
        else:
            return replace(move, calls=tuple(calls))
    except StopIteration as end:
        ending = end.value
    if situation.output_schema is not None:
        return replace(move, text=structured(situation))
    return replace(move, text=f"{report(situation)}\n{ending}".strip())
