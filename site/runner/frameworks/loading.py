"""Makes a framework ready to import."""

import functools
import gc
import sys

from ..packages import imports
from . import absent, adaptations, bytecode


@functools.cache
def load(framework: str) -> None:
    imports.need(f"framework_{framework}")
    bytecode.add(framework)
    _install()


@functools.cache
def _install() -> None:
    imports.find_compiled = bytecode.find_spec
    sys.meta_path.append(absent.Finder())
    adaptations.install()
    # An import makes a great many objects and no garbage, so frequent collections only slow it.
    gc.set_threshold(100_000)
