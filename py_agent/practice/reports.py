"""What the practice model says in its own words: what the tools gave, or that it has no rule."""

from py_agent.practice.situation import Move, Situation, Source, as_text, failed
from py_agent.wire import Stop
from py_agent.wire.lenient import parse

NO_RULE = (
    "I am the scripted practice model, and I have no rule for this. "
    "You can be the model yourself, or use a real model."
)
NO_SOURCE = Source("none")


def no_rule(situation: Situation) -> Move:
    """Calls nothing. Where the program needs JSON, this is a refusal, which it will not parse."""
    text = f"{report(situation)}\n{NO_RULE}".strip()
    stop: Stop | None = None if situation.output_schema is None else "refused"
    return Move(text, stop=stop, source=NO_SOURCE)


def report(situation: Situation) -> str:
    """Each call since the question, with its result as it came."""
    lines = []
    for turn in situation.turns:
        for call, result in zip(turn.calls, turn.results, strict=False):
            value = parse(call.arguments)
            given = map(as_text, value.values()) if isinstance(value, dict) else [call.arguments]
            verb = "failed" if failed(result) else "returned"
            lines.append(f"{call.name}({', '.join(given)}) {verb}: {result.content or 'nothing'}")
    return "\n".join(lines)
