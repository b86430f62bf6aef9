"""`python3 build.py bench`: every figure in docs/performance.md, as Markdown tables."""

import argparse
from collections.abc import Callable

from bench import browser, building, device, library, workbench
from bench.programs import FRAMEWORKS, PROGRAMS

PARTS: dict[str, Callable[[], None]] = {
    "browser": lambda: browser.main(PROGRAMS, options.repeats, options.only),
    "frameworks": lambda: browser.main(FRAMEWORKS, options.repeats, ["loopback"]),
    "workbench": lambda: workbench.main(options.repeats),
    "device": lambda: device.main(options.repeats),
    "library": library.main,
    "building": building.main,
}

parser = argparse.ArgumentParser("build.py bench")
parser.add_argument("part", nargs="?", choices=PARTS, help="default: all of them")
parser.add_argument("--repeats", type=int, default=5, help="for the medians in a browser")
parser.add_argument("--only", nargs="+", choices=browser.ROWS, default=browser.ROWS)
options: argparse.Namespace = parser.parse_args()

for name, measure in PARTS.items():
    if options.part in (None, name):
        measure()
