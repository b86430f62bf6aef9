"""The files that every site needs whatever its lessons: scripts, styles and the Python runtime."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..cache import cached, digest
from ..external import run_node
from ..locations import INSTALLED, WEB
from ..runtime import build_runtime
from ..runtime.extras import Extras
from ..sources import BuildError

PAGE_CSP = "; ".join(
    [
        "default-src 'self'",
        "script-src 'self' 'wasm-unsafe-eval'",  # Search runs as WebAssembly.
        "style-src 'self' 'unsafe-inline'",  # CodeMirror writes its own style sheet.
        "img-src 'self' data:",
        "connect-src 'self' https: http:",  # The broker decides, since learners name the servers.
        "base-uri 'self'",
        "object-src 'none'",
        "form-action 'none'",
    ]
)


@dataclass(frozen=True)
class Assets:
    """Paths are from the site's top folder, and each holds a hash of its file's content."""

    files: dict[str, Path]
    script: str
    style: str
    theme_script: str
    preload: list[str]
    runtime: dict[str, Any]
    service_worker: Path
    """Not among `files`, since `offline.py` must first add the list of the site's files."""
    engine: list[Path]
    """The device model's script and its WebAssembly."""
    csp: str = PAGE_CSP


def site_assets(extras: Extras | None = None) -> Assets:
    """Build what has changed since the last call, and list it all."""
    compiled = compiled_web()
    bundle = json.loads((compiled / "bundle.json").read_bytes())
    runtime = build_runtime(compiled / "sandbox", extras)
    return Assets(
        files={f"assets/{f.name}": f for f in (compiled / "page").iterdir()} | runtime.files,
        script=f"assets/{bundle['script']}",
        style=f"assets/{bundle['style']}",
        theme_script=f"assets/{bundle['theme_script']}",
        preload=[f"assets/{name}" for name in bundle["preload"]],
        runtime=runtime.manifest,
        service_worker=compiled / "service-worker.js",
        engine=list((compiled / "engine").iterdir()),
    )


def compiled_web() -> Path:
    """The output of `web/bundle.ts`. A wheel carries it ready made."""
    if INSTALLED:
        if not (WEB / "compiled").is_dir():
            raise BuildError(
                "py-agent was installed on a machine without Node, so it cannot build sites. "
                "Install Node.js 26 or later, then install py-agent again."
            )
        return WEB / "compiled"

    def compile_into(out: Path) -> None:
        run_node("compile the site's scripts", WEB / "bundle.ts", out)

    sources = [WEB / "src", WEB / "styles", WEB / "bundle.ts", WEB / "../../package-lock.json"]
    return cached("web", digest(*(path.resolve() for path in sources)), compile_into)
