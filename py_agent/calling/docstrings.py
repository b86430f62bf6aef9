"""Finds all that a programmer wrote about a tool and its parameters, for the model to read."""

import ast
import inspect
import re
import textwrap
from annotationlib import Format
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

# The part of a docstring that lists parameters, in the styles of Google, NumPy and Sphinx.
_MORE_INDENTED = r"(?:\n*^[ \t]+\S.*\n?)"
_SECTIONS = {
    "GOOGLE": rf"^(?:Args|Arguments|Parameters|Params|Attributes):[ \t]*\n{_MORE_INDENTED}+",
    "NUMPYDOC": rf"^(?:Parameters|Attributes)\n-+\n(?:\n*^\w+(?: ?:.*)?\n{_MORE_INDENTED}+)+",
    "REST": rf"(?:^:(?:param|type) .*\n?{_MORE_INDENTED}*)+",
}


@dataclass(frozen=True)
class Docs:
    description: str
    """Everything but `parameters`."""
    parameters: dict[str, str]


def read(function: Callable[..., Any], args_model: type | None = None) -> Docs:
    # A partial has a docstring about partials, and `functools.wraps` passes that on.
    while function.__doc__ == partial.__doc__:
        function = function.func if isinstance(function, partial) else vars(function)["__wrapped__"]
    texts = [inspect.getdoc(function)]
    if inspect.isclass(function):
        texts.append(_own_doc(vars(function).get("__init__")))
    elif not hasattr(function, "__name__"):  # An object with a `__call__` method.
        texts = [_own_doc(type(function)), _own_doc(type(function).__call__)]
    names = frozenset(getattr(args_model, "model_fields", ()))
    with suppress(ValueError):  # Some built-in functions have no signature.
        names |= set(inspect.signature(function, annotation_format=Format.FORWARDREF).parameters)
    docs = _split("\n\n".join(filter(None, texts)), names)
    of_model = _split(_own_doc(args_model), names)
    return Docs(docs.description or of_model.description, of_model.parameters | docs.parameters)


def _own_doc(value: object) -> str:
    return inspect.cleandoc(value.__doc__ or "") if value else ""


@lru_cache  # Each copy of a tool, as with another name or a bound `self`, reads it again.
def _split(docstring: str, names: frozenset[str]) -> Docs:
    """Takes out only a section that lists nothing but `names`. All other text stays."""
    parameters: dict[str, str] = {}

    def take(style: str, section: re.Match[str]) -> str:
        from docstring_parser import DocstringStyle, ParseError, parse

        try:
            # The parser expects a summary line, and would lose the indentation without one.
            listed = parse(f"Summary.\n\n{section[0]}", DocstringStyle[style]).params
        except ParseError:
            return section[0]
        for each in listed:
            # A type with words in it, as in "day (ISO date)", says more than the hint does.
            kind = f"({each.type_name})" if re.search(r"\w \w", each.type_name or "") else ""
            parameters[each.arg_name] = " ".join(f"{kind} {each.description or ''}".split())
        return "" if listed and all(each.arg_name in names for each in listed) else section[0]

    for style, pattern in _SECTIONS.items():
        docstring = re.sub(pattern, partial(take, style), docstring, flags=re.MULTILINE)
    return Docs(re.sub(r"\n{3,}", "\n\n", docstring).strip(), parameters)


def of_fields(cls: type) -> dict[str, str]:
    """The string on the line below each field of a class, which Python itself does not keep."""
    docs = {}
    for base in reversed(cls.__mro__):
        if base.__module__.partition(".")[0] in ("builtins", "pydantic", "typing"):
            continue
        with suppress(OSError, TypeError, SyntaxError):  # A class from the REPL has no source.
            definition: Any = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0]
            for pair in pairwise(getattr(definition, "body", ())):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        docs[name] = " ".join(text.split())
    return docs
