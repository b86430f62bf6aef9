"""Typed answers: ask for JSON in the prompt, which every model allows, and validate it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from py_agent.calling.schemas import schema_of, validate
from py_agent.models.model import Model
from py_agent.repairs import json_text, reasoning
from py_agent.wire import Message, Reply


@dataclass(frozen=True)
class TypedModel:
    """Gives an answer its `output` or, if it does not fit `output_type`, its `fault`."""

    model: Model
    output_type: Any

    async def ask(self, messages: Sequence[Message]) -> Reply:
        reply = await self.model.ask(messages)
        if reply.message.tool_calls or reply.message.fault:
            return reply
        _, text = reasoning.split(reply.message.text)
        try:
            written = json_text.only_value_in(text)
            output = validate(_adapter(self.output_type), written, is_answer=True)
        except ValueError as error:
            fault = (
                f"That answer does not follow the schema: {error}. "
                "Write your final answer again, as JSON with no other text."
            )
            return replace(reply, message=replace(reply.message, fault=fault))
        return replace(reply, output=output)


def prompt_for(output_type: Any) -> str:
    return (
        "Write your final answer as JSON that follows this schema, with no other text:\n"
        + json.dumps(_schema(output_type), ensure_ascii=False)
    )


def fields_of(output_type: Any) -> frozenset[str]:
    """The fields of the answer or, if it is a list, of each item."""
    schema = _schema(output_type)
    return frozenset(schema.get("items", schema).get("properties", ()))


@lru_cache(maxsize=64)
def _schema(output_type: Any) -> dict[str, Any]:
    return schema_of(_adapter(output_type))


@lru_cache(maxsize=64)
def _adapter(output_type: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(output_type)
