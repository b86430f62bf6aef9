"""Points `urllib` at `send`, below its handlers, so that a 404 still raises `HTTPError`."""

import io
from http.client import HTTPResponse, responses
from types import SimpleNamespace
from typing import Any

from ...http import transport
from ...http.exchange import Request


def adapt(urllib_request: Any) -> None:
    def do_open(self: Any, connection_class: Any, request: Any, **_: Any) -> HTTPResponse:
        url, method, headers = request.full_url, request.get_method(), dict(request.header_items())
        timeout = request.timeout if isinstance(request.timeout, int | float) else None
        try:
            response = transport.send_now(
                Request(method, url, headers, transport.bytes_of(request.data), timeout)
            )
        except ConnectionError as error:
            raise urllib_request.URLError(str(error)) from None
        head = [
            f"HTTP/1.1 {response.status} {responses.get(response.status, '')}",
            *(f"{name}: {value}" for name, value in response.headers.items()),
            "\r\n",
        ]
        file = io.BufferedReader(transport.BodyFile(response.body, "\r\n".join(head).encode()))
        socket: Any = SimpleNamespace(makefile=lambda mode: file)
        reply: Any = HTTPResponse(socket, method=method)
        reply.begin()
        reply.url, reply.msg = url, reply.reason
        return reply  # type: ignore[no-any-return]

    urllib_request.AbstractHTTPHandler.do_open = do_open
