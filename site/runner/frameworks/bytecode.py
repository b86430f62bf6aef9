"""Imports modules from bytecode that the build made, since compiling takes most of an import.

The bytecode also covers what a framework uses of the SDKs and of the standard library, so their
packs need not be fetched.
"""

import marshal
import sys
from collections.abc import Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ..packages import imports

_modules: dict[str, tuple[str, bytes]] = {}
"""For each module's name, the path of its source and its marshalled code."""


def dump(names: Iterable[str]) -> bytes:
    """The bytecode of these imported modules, without our own, which change more often."""
    modules = {}
    for name in sorted(names):
        spec: Any = getattr(sys.modules[name], "__spec__", None)
        is_source = spec and spec.name == name and (spec.origin or "").endswith(".py")
        if is_source and not name.startswith("py_agent"):
            modules[name] = (spec.origin, marshal.dumps(spec.loader.get_code(name)))
    return marshal.dumps(modules)


def add(framework: str) -> None:
    file = Path(f"/lib/{framework}.bytecode")
    if file.exists():  # It does not while the build is making it.
        _modules.update(marshal.loads(file.read_bytes()))


def find_spec(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    if name not in _modules:
        return None
    origin, code = _modules[name]
    package = origin.removesuffix("/__init__.py")
    folder = package.rpartition("/")[0]
    # A program's own `agents.py` comes first, as it would on a laptop.
    if path is None:
        own = PathFinder.find_spec(name, [p for p in sys.path if not p.startswith("/lib/")])
        if own and own.loader:
            return None
    elif folder not in path:
        return None
    loader: Any = _Loader(name, folder, code)
    inside = None if package == origin else [package]
    return spec_from_file_location(name, origin, loader=loader, submodule_search_locations=inside)


class _Loader:
    def __init__(self, name: str, folder: str, code: bytes) -> None:
        self._name, self._folder, self._code = name, folder, code

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._code), vars(module))

    def get_source(self, name: str) -> Any:
        return self._usual().get_source(name)

    def get_data(self, path: str) -> Any:
        return self._usual().get_data(path)

    def get_resource_reader(self, name: str) -> Any:
        return self._usual().get_resource_reader(name)

    def _usual(self) -> Any:
        imports.need_module(self._name)
        spec = PathFinder.find_spec(self._name, [self._folder])
        if spec is None:
            raise ImportError(f"The files of {self._name} have not been fetched.")
        return spec.loader
