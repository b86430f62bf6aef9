"""Builds the search index with Pagefind."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from pagefind_bin import get_executable  # type: ignore[import-untyped]

from ..external import run_command

# The site has its own search dialog, so Pagefind's ready-made ones are left out.
UNUSED = ("*-ui.js", "*-ui.css", "pagefind-highlight.js")


def search_index(pages: Mapping[str, str]) -> dict[str, bytes]:
    """The files of an index of some HTML pages. Both are by site path."""
    with tempfile.TemporaryDirectory() as name:
        site = Path(name)
        for path, html in pages.items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_text(html, encoding="utf-8")
        options = ["--site", name, "--output-subdir", "search", "--silent"]
        run_command("index the site for search", get_executable(), *options)
        return {
            file.relative_to(site).as_posix(): file.read_bytes()
            for file in sorted((site / "search").rglob("*"))
            if file.is_file() and not any(file.match(pattern) for pattern in UNUSED)
        }
