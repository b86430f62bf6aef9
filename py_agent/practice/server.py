"""Serves a practice model on loopback, which is how programs on a laptop reach it."""

import os
import threading
import urllib.request
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Protocol, Self

from py_agent.practice.model import PracticeModel, Response, error_response
from py_agent.practice.situation import HttpError
from py_agent.wire import format_of

HOST = "127.0.0.1"
LARGEST_REQUEST = 32 * 1024 * 1024
_CORS = {
    "access-control-allow-origin": "*",
    "access-control-allow-methods": "GET, POST",
    "access-control-allow-headers": "authorization, content-type",
}


class Responder(Protocol):
    def respond(self, method: str, url_path: str, body: bytes) -> Response: ...


class Server:
    """A model at `url`, served from a background thread until `close` or the end of a `with`."""

    def __init__(self, model: Responder, *, port: int = 0, cors: bool = False) -> None:
        self._http = _Http(model, port, cors)
        self.url = f"http://{HOST}:{self._http.server_address[1]}/v1"
        """The base URL for the OpenAI SDK. The Anthropic SDK takes it without `/v1`."""
        _bypass_proxies()
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def close(self) -> None:
        self._http.shutdown()
        self._http.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def shared_server(program: Path | None) -> Server:
    """The server for this program's practice model. It lasts as long as the process."""
    _bypass_proxies()  # A proxy may have been set since the server started.
    return _server_for(program)


@cache
def _server_for(program: Path | None) -> Server:
    return Server(PracticeModel.for_program(program))


def _bypass_proxies() -> None:
    """HTTP clients send even loopback requests to a proxy, unless `no_proxy` has the address."""
    proxies = urllib.request.getproxies()
    exempt = [host.strip() for host in proxies.pop("no", "").split(",") if host.strip()]
    if not proxies.keys() & {"http", "all"} or HOST in exempt or "*" in exempt:
        return
    if not urllib.request.getproxies_environment():
        # These are the system's settings, which Python stops reading once `no_proxy` is set.
        os.environ.update({f"{scheme}_proxy": url for scheme, url in proxies.items()})
    os.environ["no_proxy"] = ",".join([*exempt, HOST])


class _Http(ThreadingHTTPServer):
    request_queue_size = 128  # Async clients connect all at once.

    def __init__(self, model: Responder, port: int, cors: bool) -> None:
        self.model, self.cors, self.lock = model, cors, threading.Lock()
        super().__init__((HOST, port), _Handler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own looks up a host name, which can be slow.


class _Handler(BaseHTTPRequestHandler):
    server: _Http
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A client may stop reading a stream.
            super().handle()

    def do_POST(self) -> None:
        length = self.headers.get("content-length", "0")
        if not length.isdecimal() or int(length) > LARGEST_REQUEST:
            self.close_connection = True
            error = HttpError(413, f"A request may have up to {LARGEST_REQUEST} bytes.")
            return self._send(error_response(format_of(self.path) or "chat", error))
        body = self.rfile.read(int(length))
        with self.server.lock:
            response = self.server.model.respond(self.command, self.path, body)
        self._send(response)

    do_GET = do_POST

    def do_OPTIONS(self) -> None:
        self._send(Response(204, {}, []))

    def _send(self, response: Response) -> None:
        self.send_response(response.status)
        for name, value in (response.headers | (_CORS if self.server.cors else {})).items():
            self.send_header(name, value)
        self.send_header("content-length", str(sum(map(len, response.chunks))))
        self.end_headers()
        self.wfile.writelines(response.chunks)

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing: this would land in the middle of the program's own output."""
