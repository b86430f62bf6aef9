"""Gives each run of a program a process that looks new, and puts everything back afterwards."""

import builtins
import logging
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from types import ModuleType

from py_agent.providers import CHOICE_VARIABLE, DEVICE, LOCAL, PRACTICE, PROVIDERS, default_models

from ... import imported
from ...program import write_files

ENVIRONMENT = {
    CHOICE_VARIABLE: PRACTICE.id,
    PRACTICE.url_variable: PRACTICE.base_url,
    DEVICE.url_variable: DEVICE.base_url,
    LOCAL.model_variable: PRACTICE.default_model,
    # The library blanks the key in error messages, so it must not be a word that they use.
    **{provider.key_variable: "not-a-real-key" for provider in PROVIDERS.values()},
    **default_models(),
}
"""The whole environment, so that a result cannot depend on Settings."""

SYSTEM_VARIABLES = ("PATH", "HOME", "SYSTEMROOT", "USERPROFILE")


@contextmanager
def isolated(files: Mapping[str, str]) -> Iterator[Path]:
    """A scratch folder with these files. Changes to `sys` inside the block are undone too."""
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        folder = Path(scratch).resolve()
        write_files(folder, files)
        stack.enter_context(chdir(folder))
        stack.callback(_forget_modules, folder, dict(sys.modules))
        stack.callback(_set_environment, dict(os.environ))
        # A program might patch any module that it has in hand.
        in_hand = [sys.modules[name] for name in imported.names(files) if name in sys.modules]
        for module in {sys, builtins, time, *in_hand}:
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
