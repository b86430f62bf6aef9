"""Colours code with Pygments, in the classes that `styles/syntax.css` knows."""

import functools
from collections.abc import Collection

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Token, _TokenType
from pygments.util import ClassNotFound

# A token gets the first class that fits, so the narrower kinds come first.
CLASSES = {
    Token.Keyword.Constant: "number",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "number",
    Token.Comment: "comment",
    Token.Generic.Prompt: "comment",
    Token.Name.Function: "function",
    Token.Name.Class: "function",
    Token.Name.Tag: "function",
    Token.Name.Attribute: "function",
    Token.Name.Builtin: "builtin",
    Token.Name.Exception: "builtin",
    Token.Name.Decorator: "decorator",
    Token.Operator: "operator",
}


@functools.cache
def language_of(file_name: str) -> str:
    if file_name.endswith((".env", ".env.example")):
        return "ini"
    try:
        return get_lexer_for_filename(file_name).aliases[0]
    except ClassNotFound:
        return "text"


def highlight(text: str, language: str, marked: Collection[int] = ()) -> list[Markup]:
    """The HTML of each line. `marked` counts from 1."""
    lines: list[list[str]] = [[]]
    for kind, value in _lexer(language).get_tokens(text):
        name = _class_of(kind)
        for index, piece in enumerate(value.split("\n")):
            if index:
                lines.append([])
            if piece:
                html = escape(piece)
                lines[-1].append(f'<span class="{name}">{html}</span>' if name else html)
    # Pygments ends the text with a newline, so the last list is empty.
    return [
        Markup(f'<span class="line{" marked" * (number in marked)}">{"".join(line)}\n</span>')
        for number, line in enumerate(lines[:-1], 1)
    ]


@functools.cache
def _lexer(language: str) -> Lexer:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return get_lexer_by_name("text", stripnl=False)


@functools.cache
def _class_of(kind: _TokenType) -> str:
    return next((name for parent, name in CLASSES.items() if parent in kind.split()), "")
