"""Pydantic's schemas and errors, put plainly enough for a model to read."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import ValidationError
    from pydantic.json_schema import GenerateJsonSchema

_MOST_REASONS = 10


def schema_of(kind: Any) -> dict[str, Any]:
    """The JSON schema of a type, without titles, which cost tokens and only repeat the names."""
    from pydantic import TypeAdapter

    schema = TypeAdapter(kind).json_schema(schema_generator=_untitled())
    definitions = schema.pop("$defs", {})
    recursive: set[str] = set()

    # Not every server follows `$ref`, so only a type that contains itself keeps one.
    def inline(node: Any, within: tuple[str, ...]) -> Any:
        if isinstance(node, list):
            return [inline(item, within) for item in node]
        if not isinstance(node, dict):
            return node
        name = str(node.get("$ref")).removeprefix("#/$defs/")
        if name in within:
            recursive.add(name)
        elif name in definitions:
            beside = {key: value for key, value in node.items() if key != "$ref"}
            return inline(definitions[name] | beside, (*within, name))
        return {key: inline(value, within) for key, value in node.items()}

    flat: dict[str, Any] = inline(schema, ())
    flat.pop("title", None)
    if flat.get("additionalProperties") is False:
        del flat["additionalProperties"]
    return flat | {"$defs": definitions} if recursive else flat


def explain(error: ValidationError) -> str:
    """Each reason that validation failed, with the field that it is about."""
    reasons = [
        f"{'.'.join(map(str, reason['loc']))}: {reason['msg']}".removeprefix(": ")
        for reason in error.errors()[:_MOST_REASONS]
    ]
    return "; ".join(reasons)


@cache
def _untitled() -> type[GenerateJsonSchema]:
    from pydantic.json_schema import GenerateJsonSchema

    class Untitled(GenerateJsonSchema):
        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

    return Untitled
