"""Points `requests` at `send`."""

from http.client import responses
from typing import Any

from ...http import transport
from ...http.exchange import Request


def adapt(adapters: Any) -> None:
    from urllib3 import HTTPResponse

    def send(self: Any, request: Any, timeout: Any = None, **_: Any) -> Any:
        read_timeout = timeout[1] if isinstance(timeout, tuple) else timeout
        body = transport.bytes_of(request.body)
        try:
            response = transport.send_now(
                Request(request.method, request.url, dict(request.headers), body, read_timeout)
            )
        except TimeoutError as error:
            raise adapters.ReadTimeout(error, request=request) from None
        except ConnectionError as error:
            raise adapters.ConnectionError(str(error), request=request) from None
        raw = HTTPResponse(
            transport.BodyFile(response.body),
            response.headers,
            response.status,
            reason=responses.get(response.status),
            preload_content=False,
        )
        return self.build_response(request, raw)

    adapters.HTTPAdapter.send = send
