"""From a function's signature to a JSON schema, and from a model's JSON to a call."""

import inspect
import sys
from annotationlib import Format
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import Parameter
from types import SimpleNamespace
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from py_agent.schemas import explain, schema_of

if TYPE_CHECKING:
    from pydantic import BaseModel

Call = Callable[[], Any]


@dataclass(frozen=True)
class Arguments:
    """What one function takes."""

    model: type[BaseModel]
    schema: dict[str, Any]
    apply: Callable[[BaseModel], Call]

    def bind(self, text: str) -> Call:
        from pydantic import ValidationError

        # Some servers write the arguments of a call that has none as "" or null.
        text = "{}" if text.strip() in ("", "null") else text
        try:
            return self.apply(self.model.model_validate_json(text))
        except ValidationError as error:
            raise ValueError(explain(error)) from None


def of(name: str, function: Callable[..., Any], model: type[BaseModel] | None) -> Arguments:
    from pydantic import PydanticUserError

    try:
        arguments = _from_model(function, model) if model else _from_hints(function)
    except (NameError, TypeError, ValueError, PydanticUserError) as error:
        raise TypeError(
            f"The arguments of the tool {name!r} cannot be described to a model. Use type hints "
            f"such as str, int, list[str] or a Pydantic model, or fix its args_model. ({error})"
        ) from error
    properties = arguments.schema.setdefault("properties", {})
    for parameter, text in _documented(function).items():
        if parameter in properties:
            properties[parameter].setdefault("description", text)
    return arguments


def describe(docstring: str | None) -> str:
    """A docstring without the part on its arguments, which goes in the schema."""
    if not docstring or "\n" not in docstring:
        return (docstring or "").strip()
    from docstring_parser import parse

    parsed = parse(docstring)
    notes = [
        f"{note.args[0].capitalize()}: {note.description}"
        for note in parsed.meta
        if note.description and note not in parsed.params and note not in parsed.raises
    ]
    return "\n".join([(parsed.description or "").strip(), *notes]).strip()


def takes_self(function: Callable[..., Any]) -> bool:
    return inspect.isfunction(function) and "self" in _signature(function).parameters


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    # A hint may name a type that is imported only under `TYPE_CHECKING`. That matters only if it
    # is the hint of a parameter that the model fills in, so `_hint` resolves just those.
    return inspect.signature(function, annotation_format=Format.FORWARDREF)


def _hint(parameter: Parameter, function: Callable[..., Any]) -> Any:
    """The parameter's type, with any part that was written as a string looked up."""
    if parameter.annotation is parameter.empty:
        return Any
    inner = inspect.unwrap(function.func if isinstance(function, partial) else function)
    names = getattr(inner, "__globals__", None) or vars(sys.modules[inner.__module__])
    holder = SimpleNamespace(__annotations__={"hint": parameter.annotation})
    return get_type_hints(holder, names, include_extras=True)["hint"]


def _documented(function: Callable[..., Any]) -> dict[str, str]:
    from docstring_parser import parse

    docstring = inspect.getdoc(function.func if isinstance(function, partial) else function)
    parameters = parse(docstring or "").params
    return {p.arg_name: " ".join(p.description.split()) for p in parameters if p.description}


def _from_hints(function: Callable[..., Any]) -> Arguments:
    from pydantic import ConfigDict, Field, create_model

    every = _signature(function).parameters.values()
    # What a partial has fixed, such as a user's id or a key, is not the model's to see or change.
    fixed = function.keywords if isinstance(function, partial) else {}
    # Numbered fields with aliases, since Pydantic reserves names such as `schema` and `_id`.
    named = {
        f"field_{index}": p
        for index, p in enumerate(every)
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name not in fixed
    }
    fields: dict[str, Any] = {
        field: (
            Annotated[_hint(p, function), Field(alias=p.name)],
            ... if p.default is p.empty else p.default,
        )
        for field, p in named.items()
    }
    is_open = not fixed and any(p.kind is p.VAR_KEYWORD for p in every)
    config = ConfigDict(extra="allow" if is_open else "forbid", coerce_numbers_to_str=True)
    model = create_model("Arguments", __config__=config, **fields)

    def apply(valid: BaseModel) -> Call:
        values = {p.name: getattr(valid, field) for field, p in named.items()}
        by_position = [values.pop(p.name) for p in named.values() if p.kind is p.POSITIONAL_ONLY]
        return partial(function, *by_position, **values, **(valid.model_extra or {}))

    return Arguments(model, schema_of(model), apply)


def _from_model(function: Callable[..., Any], model: type[BaseModel]) -> Arguments:
    schema = schema_of(model)
    if schema.get("type") != "object" or not hasattr(model, "model_fields"):
        raise TypeError("args_model must be a subclass of pydantic.BaseModel")
    signature = _signature(function)
    parameters = list(signature.parameters.values())
    if len(parameters) == 1 and _wants_instance(parameters[0], model):
        return Arguments(model, schema, lambda valid: partial(function, valid))
    signature.bind(**dict.fromkeys(model.model_fields))  # Fail now if the two disagree.
    return Arguments(model, schema, lambda valid: partial(function, **dict(valid)))


def _wants_instance(parameter: Parameter, model: type[BaseModel]) -> bool:
    if parameter.annotation in (model, model.__name__):
        return True
    return parameter.kind is not parameter.VAR_KEYWORD and parameter.name not in model.model_fields
