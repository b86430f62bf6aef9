"""Keeps the time that packages take to import off a scenario's clock."""

import ast
import functools
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import SimpleNamespace

from ... import imported


def preload(files: Mapping[str, str]) -> None:
    """Runs the imports at the top of a program's files, before any scenario starts.

    An import that fails here fails again in the run, which reports it with its file and line.
    """
    own = {module for entry in files for module in imported.own_modules(files, entry)}
    for statement in (statement for tree in imported.trees(files) for statement in tree.body):
        packages = {name.partition(".")[0] for name in imported.names_in(statement)}
        if packages - sys.stdlib_module_names and not packages & own:
            # The statement itself, since a package may load a name only when it is asked.
            with suppress(Exception):
                exec(ast.unparse(statement), {})


def on_each_import(restart_clock: Callable[[str], None]) -> None:
    """Covers later imports, such as that of the SDK which an agent loads at its first request."""
    once = functools.cache(restart_clock)  # Or a loop that retries an import would never time out.
    # Python asks each finder about a module that it has not loaded. This one finds nothing.
    sys.meta_path.insert(0, SimpleNamespace(find_spec=lambda name, *_, **__: once(name)))
