"""The `py-agent-site` command."""

import argparse
import io
import math
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

DEFAULT_PORT = 8000
DEFAULT_BUDGET = 0.50


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command == "check" and not options.live and (options.budget or options.requests):
        parser.error("--budget and --requests go with --live")
    if options.command == "check" and options.live:
        if options.only:
            parser.error("--only does not go with --live")
        options.budget = options.budget or DEFAULT_BUDGET
    if not all(map(find_spec, ("pagefind_bin", "uv"))):
        sys.exit('Building sites needs the `site` extra. In a clone, run: pip install ".[site]"')
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it could not take every letter of a title or of a model's reply.
        sys.stdout.reconfigure(errors="backslashreplace")

    from .commands import actions
    from .sources import BuildError

    try:
        getattr(actions, options.command)(options)
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("py-agent-site", description="Turn a course into a website.")
    commands = parser.add_subparsers(dest="command", required=True)

    new = commands.add_parser("new", help="start a course with one lesson")
    new.add_argument("folder", type=Path, metavar="DIR")

    serve = commands.add_parser("serve", help="serve the site, and rebuild it on every edit")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network")
    serve.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, help="the next free one is used if it is taken"
    )

    build = commands.add_parser("build", help="write the site as static files")
    build.add_argument("--out", type=Path, default=Path("_site"), metavar="DIR")

    check = commands.add_parser("check", help="run every example and exercise, and list the faults")
    check.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="check just the lesson or exercise with this folder name; may be repeated",
    )
    check.add_argument(
        "--live", metavar="PROVIDER[:MODEL]", help="run the examples on a real model, with your key"
    )
    check.add_argument(
        "--budget",
        type=_dollars,
        metavar="DOLLARS",
        help=f"stop once this is spent (default: {DEFAULT_BUDGET:.2f})",
    )
    check.add_argument(
        "--requests", type=_count, metavar="N", help="stop after this many, priced or not"
    )

    for command in (serve, build, check):
        command.add_argument(
            "course",
            nargs="?",
            type=Path,
            default=_nearest_course(),
            help="the folder with course.toml (default: this one, site/ or site/course/)",
        )
    return parser


def _nearest_course() -> Path:
    folders = map(Path, (".", "site", "site/course"))
    return next((folder for folder in folders if (folder / "course.toml").exists()), Path())


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)


def _dollars(text: str) -> float:
    try:
        amount = float(text.removeprefix("$"))
    except ValueError:
        amount = math.nan
    if not 0 < amount < math.inf:
        raise argparse.ArgumentTypeError("must be an amount above 0, such as 0.25")
    return amount
