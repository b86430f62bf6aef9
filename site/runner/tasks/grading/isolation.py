"""Gives each run of a program a process that looks new, and puts everything back afterwards."""

import ast
import builtins
import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from types import ModuleType

from py_agent.providers import PRACTICE, PROVIDERS

ENVIRONMENT = {
    "PY_AGENT_PROVIDER": PRACTICE.id,
    "PRACTICE_BASE_URL": PRACTICE.base_url,
    "LOCAL_MODEL": PRACTICE.default_model,
    # The library blanks the key in error messages, so it must not be a word that they use.
    **{f"{id.upper()}_API_KEY": "not-a-real-key" for id in PROVIDERS},
    **{f"{id.upper()}_MODEL": p.default_model for id, p in PROVIDERS.items() if p.default_model},
}
"""The whole environment, so that a result cannot depend on Settings."""

SYSTEM_VARIABLES = ("PATH", "HOME", "SYSTEMROOT", "USERPROFILE")


@contextmanager
def isolated(files: Mapping[str, str]) -> Iterator[Path]:
    """A scratch folder with these files. Changes to `sys` inside the block are undone too."""
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        folder = Path(scratch).resolve()
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.removeprefix("\ufeff").encode(errors="replace"))
        stack.enter_context(chdir(folder))
        stack.callback(_forget_modules, folder, dict(sys.modules))
        stack.callback(_set_environment, dict(os.environ))
        for module in {sys, builtins, time, *_imported_by(files)}:
            stack.callback(_restore, module, dict(vars(module)))

        # `logging.basicConfig` does nothing if an earlier run's handler is still there.
        stack.callback(setattr, logging.root, "handlers", logging.root.handlers[:])
        stack.callback(logging.root.setLevel, logging.root.level)

        system = {name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ}
        _set_environment(system | ENVIRONMENT)
        vars(sys).update(path=list(sys.path), dont_write_bytecode=True)
        vars(time).update(sleep=lambda seconds: None)  # Nobody wants to watch a program back off.
        yield folder


def _set_environment(variables: Mapping[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)


def _imported_by(files: Mapping[str, str]) -> list[ModuleType]:
    """The modules that a program has in hand, and so might patch."""
    names = []
    for text in (text for name, text in files.items() if name.endswith(".py")):
        with suppress(SyntaxError, ValueError, RecursionError):  # The run will report it.
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    names += [package + alias.name for alias in node.names]
    return [sys.modules[name] for name in names if name in sys.modules]


def _restore(module: ModuleType, before: dict[str, object]) -> None:
    names = vars(module)
    for name in names.keys() - before.keys():
        if not isinstance(names[name], ModuleType):  # A submodule stays imported, so it stays.
            del names[name]
    names.update(before)


def _forget_modules(folder: Path, before: dict[str, ModuleType]) -> None:
    for name in sys.modules.keys() - before.keys():
        spec = getattr(sys.modules[name], "__spec__", None)
        places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
        if any(place and place.startswith(str(folder)) for place in places):
            del sys.modules[name]
    sys.modules.update(before)
