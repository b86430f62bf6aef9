"""Imports a program's packages ahead of its scenarios, whose clock a framework would use up."""

import ast
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module

from ... import imported


def preload(files: Mapping[str, str]) -> None:
    """Whatever fails here fails again in the run, which reports it with its file and line."""
    own = {module for entry in files for module in imported.own_modules(files, entry)}
    for text in (text for name, text in files.items() if name.endswith(".py")):
        if "py_agent" in text and re.search("anthropic|claude", text):
            import_module("anthropic")  # An agent on such a model imports it at its first request.
    for statement in (statement for tree in imported.trees(files) for statement in tree.body):
        packages = {name.partition(".")[0] for name in imported.names_in(statement)}
        if packages - sys.stdlib_module_names and not packages & own:
            # The statement itself, since a package may load a name only when it is asked.
            with suppress(Exception):
                exec(ast.unparse(statement), {})
