"""Responses lets a request name an earlier reply instead of repeating the conversation.

The server has never heard of a reply that the debugger gave, so those are kept here, and written
out in full for a request that names one.
"""

import json
from dataclasses import replace

from py_agent.wire import Json
from py_agent.wire.lenient import obj, objs, parse, string
from py_agent.wire.responses_server import input_items
from py_agent.wire.sse import EventParser

from ...http.exchange import Pieces, Request, Response
from ...http.trace import Step

PREVIOUS = "previous_response_id"


class StoredTurns:
    def __init__(self) -> None:
        self._turns: dict[str, tuple[str, list[Json]]] = {}
        """For each reply's id, the last reply that the server knows, and all the items since."""

    async def keep(self, step: Step, response: Response) -> Response:
        if step.format != "responses" or response.status != 200:
            return response
        pieces = []
        while piece := await response.body.read():
            pieces.append(piece)
        reply, request = _reply_in(b"".join(pieces)), obj(parse(step.request.body))
        if string(reply.get("id")) and request.get("store") is not False:
            known, items = self._leading_to(request)
            self._turns[reply["id"]] = known, items + objs(reply.get("output"))
        return replace(response, body=Pieces(pieces))

    def spelled_out(self, step: Step) -> Request:
        request = obj(parse(step.request.body)) if self._turns else {}
        if string(request.get(PREVIOUS)) not in self._turns:
            return step.request
        known, request["input"] = self._leading_to(request)
        del request[PREVIOUS]
        body = json.dumps(request | ({PREVIOUS: known} if known else {}))
        return replace(step.request, body=body.encode())

    def _leading_to(self, request: Json) -> tuple[str, list[Json]]:
        previous = string(request.get(PREVIOUS))
        known, items = self._turns.get(previous, (previous, []))
        return known, items + input_items(request)


def _reply_in(body: bytes) -> Json:
    """The body itself or, in a stream, what its last event repeats."""
    events = (obj(obj(parse(data)).get("response")) for data in EventParser().feed(body))
    return obj(parse(body)) or next(filter(None, reversed(list(events))), {})
