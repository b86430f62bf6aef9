"""Imports a program's packages ahead of its scenarios, whose clock a framework would use up."""

import ast
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import PurePosixPath


def preload(files: Mapping[str, str]) -> None:
    """Whatever fails here fails again in the run, which reports it with its file and line."""
    own = {part.removesuffix(".py") for name in files for part in PurePosixPath(name).parts}
    for text in (text for name, text in files.items() if name.endswith(".py")):
        if "py_agent" in text and re.search("anthropic|claude", text):
            import_module("anthropic")  # An agent on such a model imports it at its first request.
        with suppress(SyntaxError, ValueError, RecursionError):
            for statement in ast.parse(text.removeprefix("\ufeff")).body:
                packages = _packages_in(statement)
                if packages - sys.stdlib_module_names and not packages & own:
                    # The statement itself, since a package may load a name only when it is asked.
                    with suppress(Exception):
                        exec(ast.unparse(statement), {})


def _packages_in(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import):
        return {alias.name.partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
        return {statement.module.partition(".")[0]}
    return set()
