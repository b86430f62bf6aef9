"""Sends a request out of the sandbox. The page's broker decides whether it goes any further."""

from typing import Any

from .. import page
from .exchange import Request, Response


class Unanswered(ConnectionError):
    """The broker refused a request or could not deliver it. `problem` is its account of why."""

    def __init__(self, problem: dict[str, str]) -> None:
        super().__init__(f"{problem['message']} {problem['next']}")
        self.problem = problem


async def fetch(request: Request) -> Response:
    if request.blocking:
        page.require_waiting("A request to a server", "The practice model works here.")
    answer = await _ask(
        "fetch",
        request.timeout,
        method=request.method,
        url=request.url,
        headers=request.headers,
        body=request.body,
    )
    if "problem" in answer:
        raise Unanswered({name: value for name, value in answer["problem"].items() if value})
    return Response(answer["status"], answer["headers"], _Stream(answer["stream"], request.timeout))


class _Stream:
    def __init__(self, id: int, timeout: float | None) -> None:
        self._id, self._timeout = id, timeout

    async def read(self) -> bytes:
        while "bytes" in (answer := await _ask("read", self._timeout, stream=self._id)):
            if answer["bytes"]:
                return bytes(answer["bytes"])
        if "cut" in answer:
            raise ConnectionError("The connection closed before the reply was complete.")
        return b""

    def close(self) -> None:
        page.ask("close", stream=self._id)


async def _ask(type: str, timeout: float | None, **fields: Any) -> dict[str, Any]:
    answer: dict[str, Any] = (await page.ask(type, timeout=timeout, **fields)).to_py()
    if "timeout" in answer:
        raise TimeoutError(f"The server sent nothing for {timeout:g} seconds.")
    return answer
