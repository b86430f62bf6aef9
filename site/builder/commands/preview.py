"""The preview's web server. It adds the reload script as it serves, so no built file has it."""

import contextlib
import errno
import io
import json
import socket
import socketserver
import sys
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any, BinaryIO, ClassVar
from urllib.parse import urlsplit

import psutil

from ..cache import digest
from ..locations import WEB
from ..render.output import LEDGER
from ..sources import BuildError

PORTS_TO_TRY = 100
NOT_READY = "<p>The course could not be built yet. Try again in a moment.</p>"
EMPTY_PAGE = '<!doctype html><html lang="en"><title>Not ready</title><body>{}</body></html>'


@dataclass
class Preview:
    folder: Path
    build: str = ""
    """A hash of the last good build. A page that came from a different one reloads."""
    error: str = ""

    def announce(self, error: str) -> None:
        self.error = error
        if not error:
            self.build = digest(self.folder / LEDGER)


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256  # A whole class may arrive at once.
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, preview: Preview, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), partial(Handler, preview))
        everywhere = host in ("", "0.0.0.0", "::")
        self.address = self._url("localhost" if everywhere else host)
        cards = psutil.net_if_addrs().values() if everywhere else ()
        hosts = [a.address for card in cards for a in card if a.family == socket.AF_INET]
        useless = ("127.", "169.254.")  # Loopback, and a card that is on no network.
        self.addresses_for_others = [self._url(h) for h in hosts if not h.startswith(useless)]

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"


def listen(preview: Preview, host: str, port: int) -> Server:
    """A server on `port`, or on the next one that is free."""
    for candidate in range(port, min(port + PORTS_TO_TRY, 65536)):
        try:
            return Server(preview, host, candidate)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = f"Cannot listen on {host}, port {candidate}: {error.strerror}."
                raise BuildError(f"{cause} Check --host and --port.") from None
            print(f"Port {candidate} is taken.", flush=True)
    raise BuildError(f"No port from {port} is free. Choose another with --port.")


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Python otherwise asks the system, and Windows often has these wrong.
    extensions_map: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        **SimpleHTTPRequestHandler.extensions_map,
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".md": "text/plain; charset=utf-8",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def __init__(self, preview: Preview, *request: Any) -> None:
        self.preview = preview
        with contextlib.suppress(ConnectionError):  # A visitor left in mid-download.
            super().__init__(*request, directory=str(preview.folder))

    def send_head(self) -> BinaryIO | None:
        path, preview = urlsplit(self.path).path, self.preview
        if path == "/_preview/status" and self._is_from_the_author():
            status = {"build": preview.build, "error": preview.error}
            return self._send(json.dumps(status), "application/json")
        if path == "/_preview/reload.js":
            return self._send((WEB / "templates/reload.js").read_text("utf-8"), "text/javascript")
        if not preview.build:
            return self._send_page(EMPTY_PAGE.format(NOT_READY), HTTPStatus.SERVICE_UNAVAILABLE)
        file = Path(self.translate_path(path + "index.html" * path.endswith("/")))
        if not file.exists():
            missing = (preview.folder / "404.html").read_text("utf-8")
            return self._send_page(missing, HTTPStatus.NOT_FOUND)
        if file.name == "index.html":
            return self._send_page(file.read_text("utf-8"), HTTPStatus.OK)
        return super().send_head()

    def _is_from_the_author(self) -> bool:
        """A teacher's edit must not reload the pages of a class, nor show them its errors."""
        return bool(self.client_address[0] == self.connection.getsockname()[0])

    def _send_page(self, html: str, status: HTTPStatus) -> BinaryIO:
        script = f'<script type="module" src="/_preview/reload.js?{self.preview.build}"></script>'
        if self._is_from_the_author():
            html = html.replace("</body>", f"{script}</body>")
        return self._send(html, "text/html; charset=utf-8", status)

    def _send(self, text: str, kind: str, status: HTTPStatus = HTTPStatus.OK) -> BinaryIO:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return io.BytesIO(body)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # These files are named by their content, so a class need ask for each only once.
        lasts = code == HTTPStatus.OK and self.path.startswith(("/assets/", "/runtime/"))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasts else "no-cache")

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged, so that build errors stay in view."""
