"""From Python's types to the JSON schema that a model reads, and from its JSON back to values."""

import inspect
import sys
from annotationlib import Format
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from inspect import Parameter
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from py_agent.calling import docstrings
from py_agent.repairs.values import validate_leniently

if TYPE_CHECKING:
    from pydantic import BaseModel, TypeAdapter
    from pydantic.json_schema import GenerateJsonSchema

type Function = Callable[..., Any]


@dataclass(frozen=True)
class Parameters:
    """What one function takes."""

    adapter: TypeAdapter[Any]
    schema: dict[str, Any]
    call_with: Callable[[BaseModel], partial[Any]]


def parameters_of(
    name: str, function: Function, model: type[BaseModel] | None, docs: Mapping[str, str]
) -> Parameters:
    from pydantic import PydanticUserError

    try:
        parameters = _from_model(function, model) if model else _from_hints(function)
    except (NameError, TypeError, ValueError, PydanticUserError) as error:
        raise TypeError(
            f"The arguments of the tool {name!r} cannot be described to a model. Use type hints "
            f"such as str, int, list[str] or a Pydantic model, or fix its args_model. ({error})"
        ) from error
    parameters.schema.setdefault("properties", {})
    _describe_properties(parameters.schema, docs)
    return parameters


def validate(adapter: TypeAdapter[Any], text: str, is_answer: bool = False) -> Any:
    """The value that a model wrote as JSON. Raises `ValueError`, in words for the model."""
    from pydantic import ValidationError

    with suppress(ValidationError):
        return adapter.validate_json(text, extra="forbid")
    return validate_leniently(adapter, text, is_answer)


def schema_of(adapter: TypeAdapter[Any]) -> dict[str, Any]:
    schema = adapter.json_schema(schema_generator=_schema_writer())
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


def signature_of(function: Function) -> inspect.Signature:
    for layer in layers_of(function):
        if isinstance(layer, partial) and hasattr(layer, "__wrapped__"):
            # After `functools.update_wrapper`, a partial would list the arguments that it fixes.
            return signature_of(partial(layer.func, *layer.args, **layer.keywords))
    # A hint may name a type that is imported only under `TYPE_CHECKING`. That matters only if it
    # is the hint of a parameter that the model fills in, so `_from_hints` resolves just those.
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


def layers_of(function: Function) -> list[Function]:
    """The function, then each that it wraps by `functools.partial` or `functools.wraps`."""
    is_partial = isinstance(function, partial)
    inner = getattr(function, "func" if is_partial else "__wrapped__", None)
    return [function] if inner is None else [function, *layers_of(inner)]


def _fixed_keywords(function: Function) -> set[str]:
    partials = [layer for layer in layers_of(function) if isinstance(layer, partial)]
    return {name for layer in partials for name in layer.keywords}


def _from_hints(function: Function) -> Parameters:
    from pydantic import ConfigDict, Field, TypeAdapter, create_model
    from pydantic.fields import FieldInfo

    every = signature_of(function).parameters.values()
    # What a partial has fixed, such as a user's id or a key, is not the model's to see or change.
    fixed = _fixed_keywords(function)
    # Numbered fields with aliases, since Pydantic reserves names such as `schema` and `_id`.
    named = {
        f"field_{index}": p
        for index, p in enumerate(every)
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name not in fixed
    }
    inner = layers_of(function)[-1]
    written = {p.name: Any if p.annotation is p.empty else p.annotation for p in named.values()}
    hints = get_type_hints(
        SimpleNamespace(__annotations__=written),
        getattr(inner, "__globals__", None) or vars(sys.modules[inner.__module__]),
        include_extras=True,
    )
    fields: dict[str, Any] = {
        field: (
            Annotated[hints[p.name], Field(alias=p.name)],
            ... if p.default is p.empty else p.default,
        )
        for field, p in named.items()
    }
    is_open = not fixed and any(p.kind is p.VAR_KEYWORD for p in every)
    config = ConfigDict(extra="allow" if is_open else "forbid", coerce_numbers_to_str=True)
    adapter = TypeAdapter(create_model("Arguments", __config__=config, **fields))

    def call_with(valid: BaseModel) -> partial[Any]:
        values = {p.name: getattr(valid, field) for field, p in named.items()}
        for field in named.keys() - valid.model_fields_set:
            # Pydantic copies a default list or dict, so what the tool added to it would be lost.
            if (p := named[field]).default is not p.empty and not isinstance(p.default, FieldInfo):
                values[p.name] = p.default
        by_position = [values.pop(p.name) for p in named.values() if p.kind is p.POSITIONAL_ONLY]
        return partial(function, *by_position, **values, **(valid.model_extra or {}))

    schema = schema_of(adapter)
    _describe_properties(schema, _notes_in(hints))
    return Parameters(adapter, schema, call_with)


def _from_model(function: Function, model: type[BaseModel]) -> Parameters:
    from pydantic import TypeAdapter

    adapter = TypeAdapter(model)
    schema = schema_of(adapter)
    if schema.get("type") != "object" or not hasattr(model, "model_fields"):
        raise TypeError("args_model must be a subclass of pydantic.BaseModel")
    if fixed := _fixed_keywords(function) & set(model.model_fields):
        raise TypeError(f"args_model would let the model change {fixed}, which a partial has fixed")
    signature = signature_of(function)
    parameters = list(signature.parameters.values())
    if len(parameters) == 1 and _wants_instance(parameters[0], model):
        return Parameters(adapter, schema, lambda valid: partial(function, valid))
    signature.bind(**dict.fromkeys(model.model_fields))  # Fail now if the two disagree.
    return Parameters(adapter, schema, lambda valid: partial(function, **dict(valid)))


def _wants_instance(parameter: Parameter, model: type[BaseModel]) -> bool:
    if parameter.annotation in (model, model.__name__):
        return True
    return parameter.kind is not parameter.VAR_KEYWORD and parameter.name not in model.model_fields


def _notes_in(hints: Mapping[str, Any]) -> dict[str, str]:
    """Pydantic ignores the text in `Annotated[str, "The city"]` and in `Doc("The city")`."""
    notes = {}
    for name, hint in hints.items():
        for part in (hint, *getattr(hint, "__args__", ())):  # It may be inside `... | None`.
            for note in getattr(part, "__metadata__", ()):
                if isinstance(text := getattr(note, "documentation", note), str):
                    notes[name] = text
    return notes


def _describe_properties(schema: dict[str, Any], texts: Mapping[str, str]) -> None:
    for name, property in schema.get("properties", {}).items():
        said = property.get("description", "")
        if texts.get(name, "") not in said:
            property["description"] = f"{said} {texts[name]}".strip()


@cache
def _schema_writer() -> type[GenerateJsonSchema]:
    from pydantic.json_schema import GenerateJsonSchema

    class SchemaWriter(GenerateJsonSchema):
        def field_title_should_be_set(self, schema: Any) -> bool:
            return False  # Titles cost tokens, and only repeat the names.

        def model_schema(self, schema: Any) -> Any:
            return described(super().model_schema(schema), schema["cls"])

        def dataclass_schema(self, schema: Any) -> Any:
            return described(super().dataclass_schema(schema), schema["cls"])

        def typed_dict_schema(self, schema: Any) -> Any:
            return described(super().typed_dict_schema(schema), schema.get("cls"))

    def described(schema: dict[str, Any], cls: type | None) -> dict[str, Any]:
        if cls and cls.__module__ != __name__:  # `_from_hints` describes its own model.
            _describe_properties(schema, docstrings.of_fields(cls))
            with suppress(NameError):
                _describe_properties(schema, _notes_in(get_type_hints(cls, include_extras=True)))
        return schema

    return SchemaWriter
