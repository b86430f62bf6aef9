"""Finds the line of each table in a script, which no TOML reader reports."""

import re
import tomllib

from py_agent.wire import Json

LINE = "__line__"
_TOKEN = re.compile(
    r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*"'''  # Strings and comments are passed over.
    r"""|'''[\s\S]*?'{3,5}|'[^']*'|#.*"""
    r"|(?P<header>^[ \t]*\[\[?[ \t]*rule\b[\w. \t]*\]\]?)|(?P<brace>\{(?![ \t]*\}))",
    re.MULTILINE,
)


def with_line_numbers(script: str) -> Json:
    """Reads valid TOML, after writing each table's line into it under the key `LINE`."""

    def numbered(token: re.Match[str]) -> str:
        entry = f"{LINE} = {script.count('\n', 0, token.start()) + 1}"
        if token["header"]:
            return f"{token[0]}\n{entry}"
        return f"{{{entry}," if token["brace"] else token[0]

    return tomllib.loads(_TOKEN.sub(numbered, script))
