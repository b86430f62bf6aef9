"""OpenAI Responses, from the server's side."""

import time
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

from py_agent.wire.lenient import count, number, obj, objs, string, text_of
from py_agent.wire.responses_client import read_output
from py_agent.wire.serving import (
    check_pattern,
    objects_at,
    pieces,
    read_schema,
    read_tool,
    reply_id,
    require,
)
from py_agent.wire.types import (
    BadRequest,
    Json,
    Message,
    ModelSettings,
    Reply,
    Request,
    ToolResult,
    Usage,
)


def input_items(body: Json) -> list[Json]:
    """A request's input as items, even when it is only the user's text."""
    given = body.get("input")
    return [{"role": "user", "content": given}] if isinstance(given, str) else objs(given)


def read_request(body: Json) -> Request:
    messages: list[Message] = []
    for from_model, group in groupby(input_items(body), _is_output):
        items = list(group)
        messages += [read_output(items)] if from_model else map(_read_item, items)
    choice = body.get("tool_choice")
    return Request(
        string(body.get("model")),
        messages,
        text_of(body.get("instructions")),
        [read_tool(tool, "parameters") for tool in objs(body.get("tools"))],
        ModelSettings(
            number(body.get("temperature")),
            count(body.get("max_output_tokens")) or None,
            string(obj(choice).get("name") or choice) or None,
        ),
        body.get("stream") is True,
        read_schema(obj(obj(body.get("text")).get("format"))),
    )


def _is_output(item: Json) -> bool:
    if "role" in item:
        return bool(item["role"] == "assistant")
    return not string(item.get("type")).endswith("_output")


def _read_item(item: Json) -> Message:
    if "role" not in item:
        result = ToolResult(string(item.get("call_id")), "", text_of(item.get("output")))
        return Message("tool", tool_results=(result,))
    system = item["role"] in ("system", "developer")
    return Message("system" if system else "user", text_of(item.get("content")))


def check_request(body: Json) -> None:
    for i, tool in enumerate(objects_at(body, "tools")):
        shape = 'A tool is flat here: {"type": "function", "name": ..., "parameters": ...}.'
        require(tool, "type", f"tools[{i}].", shape)
        if tool["type"] == "function":
            require(tool, "name", f"tools[{i}].", shape)
            check_pattern(tool["name"], "[a-zA-Z0-9_-]{1,64}", f"tools[{i}].name")
    if isinstance(body.get("input"), str):
        return
    items = objects_at(body, "input", required=True)
    for i, (item, following) in enumerate(pairwise([*items, {}])):
        kind = item.get("type", "message")
        if kind == "message":
            roles = "(system|developer|user|assistant)"
            check_pattern(item.get("role"), roles, f"input[{i}].role")
        elif kind == "function_call":
            require(item, "call_id", f"input[{i}].")
        elif kind == "function_call_output":
            require(item, "output", f"input[{i}].")
        elif kind == "reasoning" and not (following.get("id") or following.get("name")):
            raise BadRequest(
                f"Item '{item.get('id')}' of type 'reasoning' was provided without its required "
                "following item.",
                "input",
            )


class StoredTurns:
    """Conversations that a server keeps, so that a request can name one and send only the rest."""

    MOST = 1000

    def __init__(self) -> None:
        self._items: dict[str, list[Json]] = {}

    def restore(self, request: Any) -> Any:
        """The request with the turns that its `previous_response_id` stands for."""
        id = string(obj(request).get("previous_response_id"))
        if id and id not in self._items:
            raise BadRequest(f"No stored response has the id {id!r}.", "previous_response_id")
        return request | {"input": self._items[id] + input_items(request)} if id else request

    def keep(self, request: Json, reply: Json) -> None:
        if reply.get("object") == "response" and request.get("store") is not False:
            self._items[reply["id"]] = input_items(request) + reply["output"]
            if len(self._items) > self.MOST:
                del self._items[next(iter(self._items))]


def write_reply(reply: Reply, request: Json) -> Json:
    id, text, usage = reply_id(reply), reply.message.text, reply.usage or Usage()
    status = {"truncated": "incomplete", "error": "failed"}.get(reply.stop, "completed")
    part: Json = {"type": "output_text", "text": text, "annotations": []}
    part["logprobs"] = list(reply.logprobs)
    if reply.stop == "refused":
        part = {"type": "refusal", "refusal": text}
    output: list[Json] = [
        {
            "type": "function_call",
            "id": f"fc_{id}{index}",
            "call_id": call.id,
            "name": call.name,
            "arguments": call.arguments,
        }
        for index, call in enumerate(reply.message.tool_calls)
    ]
    if text or not output:
        said = {"type": "message", "id": f"msg_{id}", "role": "assistant", "content": [part]}
        output.insert(0, said)
    return {
        "id": f"resp_{id}",
        "object": "response",
        "created_at": int(time.time()),
        "model": reply.model,
        "status": status,
        "error": None,
        "incomplete_details": {"reason": "max_output_tokens"} if status == "incomplete" else None,
        "output": [
            item | {"status": "completed" if status == "completed" else "incomplete"}
            for item in output
        ],
        "parallel_tool_calls": request.get("parallel_tool_calls") is not False,
        "tool_choice": request.get("tool_choice") or "auto",
        "tools": [],  # A real server repeats them, which would only bury the reply in a trace.
        "usage": {
            "input_tokens": usage.input_tokens,
            "input_tokens_details": {
                "cached_tokens": usage.cache_read_tokens,
                "cache_write_tokens": 0,
            },
            "output_tokens": usage.output_tokens,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": usage.input_tokens + usage.output_tokens,
        },
    }


def opening_events(body: Json) -> Iterator[Json]:
    begun: Json = {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
    yield {"type": "response.created", "response": body | begun}
    yield {"type": "response.in_progress", "response": body | begun}
    item = body["output"][0]
    if item["type"] == "message":
        (part,) = item["content"]
        empty = {"refusal": ""} if "refusal" in part else {"text": "", "logprobs": []}
        yield _event("output_item.added", 0, item=item | {"content": [], "status": "in_progress"})
        yield _part_event("content_part.added", item, part=part | empty)


def text_event(body: Json, piece: str) -> Json:
    item = body["output"][0]
    (part,) = item["content"]
    logprobs = part.get("logprobs", [])
    return _part_event(f"{part['type']}.delta", item, delta=piece, logprobs=logprobs)


def closing_events(body: Json, request: Json) -> Iterator[Json]:
    for index, item in enumerate(body["output"]):
        if item["type"] == "message":
            (part,) = item["content"]
            whole = {name: part[name] for name in ("text", "refusal", "logprobs") if name in part}
            yield _part_event(f"{part['type']}.done", item, **whole)
            yield _part_event("content_part.done", item, part=part)
        else:
            empty = item | {"arguments": "", "status": "in_progress"}
            yield _event("output_item.added", index, item=empty)
            for piece in pieces(item["arguments"]):
                yield _event(
                    "function_call_arguments.delta", index, item_id=item["id"], delta=piece
                )
            whole = {"item_id": item["id"], "name": item["name"], "arguments": item["arguments"]}
            yield _event("function_call_arguments.done", index, **whole)
        yield _event("output_item.done", index, item=item)
    yield {"type": f"response.{body['status']}", "response": body}


def _event(kind: str, index: int, **data: object) -> Json:
    return {"type": f"response.{kind}", "output_index": index, **data}


def _part_event(kind: str, item: Json, **data: object) -> Json:
    return _event(kind, 0, item_id=item["id"], content_index=0, **data)
