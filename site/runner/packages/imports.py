"""Fetches a package's files when it is first imported, and adapts some packages as they load."""

import asyncio
import builtins
import functools
import importlib.util
import io
import linecache
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from pyodide.ffi import can_run_sync

from .. import page
from ..known_frameworks import FRAMEWORK_OF

SITE_PACKAGES = "/lib/python3.14/site-packages/"
STDLIB = "/lib/python314.zip/"

missing_packs: set[str] = set()
"""Packs whose files are not here yet. A snapshot starts with no files at all."""

fetches_source = True

find_compiled: Callable[[str, Sequence[str] | None], ModuleSpec | None] = lambda *_: None  # noqa: E731
"""Finds a module that needs no files, since a framework has brought its bytecode."""

_adapters: dict[str, list[Callable[[Any], None]]] = {}


def install() -> None:
    sys.meta_path.insert(0, _Finder())
    open_file, read_source = io.open, linecache.updatecache

    @functools.wraps(open_file)
    def fetch_and_open(file: Any, *args: Any, **kwargs: Any) -> Any:
        """A module that came in the snapshot may still read its data files."""
        need(_pack_of(str(file)))
        return open_file(file, *args, **kwargs)

    def fetch_and_read_source(filename: str, module_globals: Any = None) -> list[str]:
        """Tracebacks and `inspect` read its source."""
        if fetches_source:
            need(_pack_of(filename))
        return [] if _pack_of(filename) in missing_packs else read_source(filename, module_globals)

    # As a static method it does not bind when a class holds it, just as the built-in does not.
    builtins.open = io.open = staticmethod(fetch_and_open)
    linecache.updatecache = fetch_and_read_source


def _pack_of(path: str) -> str:
    if path.startswith(SITE_PACKAGES):
        return path.removeprefix(SITE_PACKAGES).partition("/")[0].removesuffix(".py")
    return "stdlib" if path.startswith(STDLIB) else ""


def on_import(name: str, adapt: Callable[[Any], None]) -> None:
    """Call `adapt` with a module as soon as it has been imported."""
    if name in sys.modules:
        adapt(sys.modules[name])
    else:
        _adapters.setdefault(name, []).append(adapt)


def need(pack: str) -> None:
    """Wait until this pack's files are here. Other names are ignored."""
    if pack in missing_packs and can_run_sync():
        page.wait_for(page.bridge.mount(pack))
        _arrived(pack)


def need_module(name: str) -> None:
    top = name.partition(".")[0]
    ours = top in ("pyodide", "_pyodide") or top.startswith("_sysconfig")
    need("stdlib" if ours or top in sys.stdlib_module_names else top)


async def fetch(*packs: str) -> None:
    """`need`, for several packs at once and for browsers without JSPI."""
    wanted = missing_packs.intersection(packs)
    await asyncio.gather(*map(page.bridge.mount, wanted))
    for pack in wanted:
        _arrived(pack)


def _arrived(pack: str) -> None:
    missing_packs.discard(pack)
    # Python has remembered that these folders were empty.
    for folder in [f for f in sys.path_importer_cache if f"{f}/".startswith(SITE_PACKAGES)]:
        del sys.path_importer_cache[folder]


def _load_framework(module: str) -> None:
    found = PathFinder.find_spec(module)
    if found and found.origin and not found.origin.startswith(SITE_PACKAGES):
        return  # It is the program's own file.
    need("frameworks")
    if "frameworks" not in missing_packs:
        importlib.import_module("..frameworks.loading", __package__).load(FRAMEWORK_OF[module])


class _Finder:
    """Gets the files in place for Python's own finders."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in FRAMEWORK_OF:
            _load_framework(name)
        compiled = find_compiled(name, path)
        if not compiled and name not in sys.builtin_module_names:
            need_module(name)
        adapters = _adapters.pop(name, None)
        if adapters is None:
            return compiled
        spec = importlib.util.find_spec(name)
        _adapters[name] = adapters  # Looking for a module is not yet importing it.
        if spec and spec.loader:
            spec.loader = _Adapting(spec.loader, adapters)  # type: ignore[assignment]
        return spec

    def find_distributions(self, context: object = None) -> Iterable[Any]:
        need("metadata")
        return ()


class _Adapting:
    """A loader that calls each adapter after the module has run."""

    def __init__(self, loader: Any, adapters: list[Callable[[Any], None]]) -> None:
        self._loader, self._adapters = loader, adapters

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        for adapt in self._adapters:
            adapt(module)
