"""The small page that holds the sandbox.

The sandbox is a `srcdoc` frame, because a service worker cannot serve a sandboxed frame that has
an address. Such a frame inherits its parent's CSP, so this parent exists to give it a strict one.
"""

import html
from pathlib import Path

from ..cache import cached_file, digest

# No source here names a host, so nothing in the sandbox can reach the network.
SANDBOX_CSP = "; ".join(
    [
        "default-src 'none'",
        "script-src 'unsafe-inline' 'unsafe-eval' blob: data:",
        "worker-src data:",
        "connect-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)


def host_page(frame_script: Path) -> Path:
    frame = f"<script>{frame_script.read_text(encoding='utf-8')}</script>"
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{SANDBOX_CSP}">'
        "<title>Python sandbox</title>"
        f'<iframe title="Python" sandbox="allow-scripts" srcdoc="{html.escape(frame)}"></iframe>'
    ).encode()
    return cached_file("host", digest(page), "sandbox.html", lambda: page)
