"""Loopback servers for tests and benchmarks."""

import threading
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class QuietServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """Browsers hang up in mid-reply whenever a page closes."""


@contextmanager
def serving(handler):
    """Serve on a free port of this machine, and give the address with no slash at the end."""
    with QuietServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            with suppress(OSError):
                server.shutdown()


class PlainFiles(SimpleHTTPRequestHandler):
    """The plainest of file hosts: no compression and no special headers."""

    def log_message(self, format, *args):
        pass


def serving_folder(folder: Path) -> AbstractContextManager[str]:
    return serving(partial(PlainFiles, directory=folder))
