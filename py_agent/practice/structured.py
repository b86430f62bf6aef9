"""Structured output with no script: each field is copied from a lookup, by its name."""

from py_agent.practice import schemas
from py_agent.practice.numbers import number_called
from py_agent.practice.plan import NoRule
from py_agent.practice.situation import Situation, as_text, failed
from py_agent.wire.lenient import obj, parse


def structured(situation: Situation) -> str:
    """The answer as JSON. A field called `summary` or `answer` gets the result as it came."""
    schema, results = situation.output_schema or {}, situation.results
    if len(results) != 1 or failed(results[0]):
        raise NoRule
    [call] = [call for turn in situation.turns for call in turn.calls]
    known: dict[str, object] = dict.fromkeys(("summary", "answer"), results[0].content)
    known |= obj(parse(call.arguments)) | obj(parse(results[0].content))
    answer = {}
    for name, field in schemas.properties(schema).items():
        value = known.get(name)
        if value is None and schemas.is_number(field):
            value = number_called(name, results[0].content)
        if schemas.allows(field, value):
            answer[name] = value
    if not answer or not set(schemas.required(schema)) <= answer.keys():
        raise NoRule
    return as_text(answer)
