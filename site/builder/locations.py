"""Where the builder finds its own parts, in a checkout and when installed from a wheel."""

from pathlib import Path

from platformdirs import user_cache_path

_HERE = Path(__file__).resolve().parent

INSTALLED = (_HERE / "web").is_dir()
"""A wheel holds `web` and `runner` inside this package. A checkout has them beside it."""

_PARTS = _HERE if INSTALLED else _HERE.parent
WEB = _PARTS / "web"
RUNNER = _PARTS / "runner"
OUR_COURSE = _PARTS / ("included/site/course" if INSTALLED else "course")
STARTER = _HERE / "starter"
CACHE = user_cache_path("py-agent-site") if INSTALLED else _PARTS.parent / ".cache"
