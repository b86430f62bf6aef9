"""Imports an SDK's re-exported names on first use. `builder/runtime/deferral.py` says why."""

from importlib import import_module
from typing import Any


def defer(package: dict[str, Any], names: dict[str, tuple[str, str]], modules: list[str]) -> None:
    """Give a package, by its globals, these names and submodules as if it had imported them."""
    here = package["__name__"]

    def look_up(name: str) -> Any:
        if name in names:
            module, original = names[name]
            package[name] = getattr(import_module(module, here), original)
        elif name in modules:
            package[name] = import_module(f".{name}", here)
        elif name == "__all__":  # For `from package import *`.
            return [public for public in (*package, *names) if not public.startswith("_")]
        else:
            raise AttributeError(f"module {here!r} has no attribute {name!r}")
        return package[name]

    package["__getattr__"] = look_up
    package["__dir__"] = lambda: sorted({*package, *names})
