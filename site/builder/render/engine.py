"""The hidden page in which the device model runs. `web/src/engine/` is its script.

Nothing in `engine/` or `models/` is fetched by a learner who does not use the device model.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from py_agent.wire import BadRequest, Json

from ..cache import digest
from ..course.device_models import DeviceModel, Pinned
from ..course.loading import Course
from ..course.programs import Program, Recording
from ..locations import runner_module
from .assets import Assets
from .model_files import parts_of
from .output import Content

CSP = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval' blob:",  # wllama makes its workers from text.
        "worker-src blob:",
        "connect-src blob: https: http:",  # A learner can name any host for a model.
        "base-uri 'none'",
        "form-action 'none'",
    ]
)


@dataclass(frozen=True)
class Engine:
    page: str
    files: dict[str, Content]
    model_parts: dict[str, Content]
    """The engine keeps these itself, so they are no part of a saved course."""


def build_engine(course: Course, assets: Assets, recordings: Mapping[Program, Recording]) -> Engine:
    parts: dict[str, Content] = {}
    (script,) = (file for file in assets.engine if file.suffix == ".js")
    config = {
        "models": [_described(model, parts) for model in course.device_models],
        "prompts": _first_requests(course, recordings),
    }
    text = json.dumps(config, separators=(",", ":")).replace("<", "\\u003c")
    html = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{CSP}">'
        f'<title>Device model</title><script id="config" type="application/json">{text}</script>'
        f'<script type="module" src="{script.name}"></script>'
    ).encode()
    page = f"engine/frame-{digest(html)}.html"
    return Engine(page, {page: html, **{f"engine/{f.name}": f for f in assets.engine}}, parts)


def _described(model: DeviceModel, site_files: dict[str, Content]) -> Json:
    """As `Model` in `protocol.ts`. A shipped model's parts are added to `site_files`."""

    def describe(source: Pinned | Path) -> Json:
        if isinstance(source, Pinned) and not model.is_shipped:
            sha256, sizes = source.sha256, {source.url: source.size}
        else:
            sha256, files = parts_of(source)
            named = {f"models/{sha256[:16]}-{file.name}": file for file in files}
            site_files.update(named)
            sizes = {f"../{name}": file.stat().st_size for name, file in named.items()}
        parts = [{"url": url, "size": size} for url, size in sizes.items()]
        return {"key": sha256, "pinned": True, "size": sum(sizes.values()), "parts": parts}

    words = {name: getattr(model, name) for name in ("id", "name", "use", "licence", "note")}
    return words | {"files": list(map(describe, model.files))}


def _first_requests(course: Course, recordings: Mapping[Program, Recording]) -> dict[str, Json]:
    """What each example asks first, so that the model can read it before Run is pressed."""
    cells = {f"{page.id}/{cell.id}": cell for page in course.pages for cell in page.cells}
    cells[f"playground/{course.playground.id}"] = course.playground
    requests = {}
    for id, cell in cells.items():
        if cell.program in recordings and (first := recordings[cell.program].first_request):
            with suppress(BadRequest):  # Some examples show what a wrong request does.
                request, _ = runner_module("engine_request").engine_request(*json.loads(first))
                if "images" not in request:
                    requests[id] = request
    return requests
