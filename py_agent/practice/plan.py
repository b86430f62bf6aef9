"""A plan is a generator: it yields each step's calls, and is sent their results."""

from collections.abc import Generator

from py_agent.wire import ToolCall, ToolResult

type Plan[T] = Generator[list[ToolCall], list[ToolResult], T]


class NoRule(Exception):
    """The plan cannot go on without a guess."""


def one_at_a_time(plan: Plan[str]) -> Plan[str]:
    """The same plan, with a step for each of the calls that it would make in parallel."""
    try:
        calls = next(plan)
        while True:
            results: list[ToolResult] = []
            for call in calls:
                results += yield [call]
            calls = plan.send(results)
    except StopIteration as end:
        return str(end.value)
