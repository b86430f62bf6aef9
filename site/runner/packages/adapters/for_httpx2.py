"""Points httpx2, and so both SDKs, at `send`.

Its own transport for browsers has no network here. It also fails any reply that takes longer
than the connect timeout, and warns about ignored options for each new client.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

from ... import page
from ...http import transport
from ...http.exchange import Body, Request, Response


def adapt(httpx2: Any) -> None:
    @contextmanager
    def errors_as(failure: type[Exception]) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            raise httpx2.ReadTimeout(str(error)) from None
        except ConnectionError as error:
            raise failure(str(error)) from None

    class Stream(httpx2.SyncByteStream, httpx2.AsyncByteStream):  # type: ignore[misc]
        def __init__(self, body: Body) -> None:
            self._body = body

        def __iter__(self) -> Iterator[bytes]:
            with errors_as(httpx2.ReadError):
                while piece := page.wait_for(self._body.read()):
                    yield piece

        async def __aiter__(self) -> AsyncIterator[bytes]:
            with errors_as(httpx2.ReadError):
                while piece := await self._body.read():
                    yield piece

        def close(self) -> None:
            self._body.close()

        async def aclose(self) -> None:
            self._body.close()

    def ours(request: Any, body: bytes) -> Request:
        timeout = request.extensions.get("timeout", {}).get("read")
        return Request(request.method, str(request.url), dict(request.headers), body, timeout)

    def theirs(response: Response) -> Any:
        headers = [(name.encode(), value.encode()) for name, value in response.headers.items()]
        return httpx2.Response(response.status, headers=headers, stream=Stream(response.body))

    def handle(self: Any, request: Any) -> Any:
        with errors_as(httpx2.ConnectError):
            return theirs(transport.send_now(ours(request, request.read())))

    async def handle_async(self: Any, request: Any) -> Any:
        with errors_as(httpx2.ConnectError):
            return theirs(await transport.send(ours(request, await request.aread())))

    httpx2.HTTPTransport.handle_request = handle
    httpx2.AsyncHTTPTransport.handle_async_request = handle_async
    httpx2.HTTPTransport.__init__ = httpx2.AsyncHTTPTransport.__init__ = lambda *_, **__: None
