"""Where the builder finds its own parts, in a checkout and when installed from a wheel."""

import sys
from importlib import import_module, util
from pathlib import Path
from typing import Any

import py_agent
from platformdirs import user_cache_path

_HERE = Path(__file__).resolve().parent

INSTALLED = (_HERE / "web").is_dir()
"""A wheel holds `web` and `runner` inside this package. A checkout has them beside it."""

_PARTS = _HERE if INSTALLED else _HERE.parent
WEB = _PARTS / "web"
RUNNER = _PARTS / "runner"
OUR_COURSE = _PARTS / ("included/site/course" if INSTALLED else "course")
STARTER = _HERE / "starter"
LIBRARY = Path(py_agent.__file__).parent
CACHE = user_cache_path("py-agent-site") if INSTALLED else _PARTS.parent / ".cache"


def runner_module(name: str) -> Any:
    """Imports a module of the runner, which is a package only in the browser, from its folder."""
    spec = util.spec_from_file_location("py_agent_runner", RUNNER / "__init__.py")
    assert spec
    sys.modules.setdefault(spec.name, util.module_from_spec(spec))
    return import_module(f"{spec.name}.{name}")
