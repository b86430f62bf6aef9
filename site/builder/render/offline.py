"""The files that let a site work with no network. `web/src/offline/` reads them."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from ..cache import digest
from .output import Content

LISTING_VERSION = 2
NAMED_BY_HASH = ("runtime/", "engine/")


def offline_files(files: Mapping[str, Content], service_worker: Path) -> dict[str, Content]:
    """A list of the site's files with their sizes, and the service worker with that list in it."""
    sizes = {
        quote(name).removesuffix("index.html"): (
            len(content) if isinstance(content, bytes) else content.stat().st_size
        )
        for name, content in sorted(files.items())
        if not name.startswith(".")  # Many hosts do not serve these.
    }
    # A browser renews its copies when the worker's bytes change, so any edit must change them.
    # The large files need not be read, since the pages name them by their content.
    deploy = digest(*(file for name, file in files.items() if not name.startswith(NAMED_BY_HASH)))
    described = {"version": LISTING_VERSION, "deploy": deploy, "files": sizes}
    listing = json.dumps(described, separators=(",", ":"))
    preamble = f"const THIS_DEPLOY = {listing};\n"
    return {
        "offline.json": listing.encode(),
        "service-worker.js": preamble.encode() + service_worker.read_bytes(),
    }
