"""Points micropip at `send`, so that the learner is asked before a package is fetched."""

from typing import Any

from ...http import transport
from ...http.exchange import Request, Response


def adapt(compat: Any) -> None:
    layer = compat.CompatibilityInPyodide
    read_file = layer.fetch_bytes

    async def get(url: str, options: dict[str, Any]) -> Response:
        response = await transport.send(Request("GET", url, options.get("headers", {})))
        if response.status >= 400:
            raise OSError(f"{url} answered with HTTP {response.status}.")
        return response

    async def fetch_bytes(url: str, options: dict[str, Any]) -> Any:
        if url.startswith("emfs:"):
            return await read_file(url, options)
        return await (await get(url, options)).read_all()

    async def fetch_text(url: str, options: dict[str, Any]) -> tuple[str, dict[str, str]]:
        response = await get(url, options)
        return (await response.read_all()).decode(), response.headers

    layer.fetch_bytes = staticmethod(fetch_bytes)
    layer.fetch_string_and_headers = staticmethod(fetch_text)
