"""Anthropic Messages, from the server's side."""

import json
from collections.abc import Iterator
from itertools import groupby

from py_agent.wire.lenient import count, number, obj, objs, string, text_of
from py_agent.wire.messages_client import CHOICE_TYPES, read_content, write_call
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

_STOP_REASONS = {
    "end": "end_turn",
    "tool_calls": "tool_use",
    "truncated": "max_tokens",
    "refused": "refusal",
    "error": "schema_enforcement_failed",
}


def read_request(body: Json) -> Request:
    choice = obj(body.get("tool_choice"))
    ours = (name for name, kind in CHOICE_TYPES.items() if kind == choice.get("type"))
    return Request(
        string(body.get("model")),
        [message for turn in objs(body.get("messages")) for message in _read_turn(turn)],
        text_of(body.get("system")),
        [read_tool(tool, "input_schema") for tool in objs(body.get("tools"))],
        ModelSettings(
            number(body.get("temperature")),
            count(body.get("max_tokens")) or None,
            next(ours, string(choice.get("name")) or None),
        ),
        body.get("stream") is True,
        read_schema(obj(obj(body.get("output_config")).get("format") or body.get("output_format"))),
    )


def _blocks(turn: Json) -> list[Json]:
    content = turn.get("content")
    return [{"type": "text", "text": content}] if isinstance(content, str) else objs(content)


def _read_turn(turn: Json) -> Iterator[Message]:
    if turn.get("role") == "assistant":
        yield read_content(_blocks(turn))
        return
    for block in _blocks(turn):
        if block.get("type") == "tool_result":
            id, content = string(block.get("tool_use_id")), text_of(block.get("content"))
            result = ToolResult(id, "", content, block.get("is_error") is True)
            yield Message("tool", tool_results=(result,))
        else:
            yield Message("system" if turn.get("role") == "system" else "user", text_of([block]))


def check_request(body: Json) -> None:
    require(body, "max_tokens", "")
    for i, tool in enumerate(objects_at(body, "tools")):
        if tool.get("type") in (None, "custom", "function"):
            shape = 'A tool is {"name": ..., "description": ..., "input_schema": ...}.'
            require(tool, "input_schema", f"tools.{i}.", shape)
            check_pattern(tool.get("name"), "[a-zA-Z0-9_-]{1,128}", f"tools.{i}.name")
    turns = objects_at(body, "messages", required=True)
    waiting: list[str] = []
    # Turns that follow each other with one role count as one turn.
    for role, group in groupby(enumerate(turns), lambda pair: pair[1].get("role")):
        blocks = [block for i, turn in group for block in _checked(turn, f"messages.{i}.")]
        results = [b["tool_use_id"] for b in blocks if b["type"] == "tool_result"]
        if orphans := [id for id in results if id not in waiting or role != "user"]:
            raise BadRequest(
                f"Unexpected `tool_use_id` found in `tool_result` blocks: {', '.join(orphans)}. "
                "Each one needs its `tool_use` block in the assistant's message just before it."
            )
        if waiting := [id for id in waiting if id not in results]:
            break
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
    if waiting:
        raise BadRequest(
            "`tool_use` ids were found without `tool_result` blocks immediately after: "
            f"{', '.join(waiting)}. Each one needs its `tool_result` block in the next message."
        )


def _checked(turn: Json, path: str) -> list[Json]:
    check_pattern(turn.get("role"), "(user|assistant|system)", f"{path}role")
    require(turn, "content", path)
    if not isinstance(turn["content"], str):
        objects_at(turn, "content", path)
    blocks = _blocks(turn)
    for i, block in enumerate(blocks):
        at = f"{path}content.{i}."
        require(block, "type", at)
        if block["type"] == "text" and not block.get("text"):
            raise BadRequest(f"{at}text: text content blocks must be non-empty.")
        if block["type"] == "thinking":
            require(block, "signature", at, "Send thinking blocks back unchanged.")
        if block["type"] in ("tool_use", "tool_result"):
            name = "id" if block["type"] == "tool_use" else "tool_use_id"
            check_pattern(block.get(name), "[a-zA-Z0-9_-]+", at + name)
    return blocks


def write_reply(reply: Reply, request: Json) -> Json:
    text: list[Json] = [{"type": "text", "text": reply.message.text}] if reply.message.text else []
    calls = [write_call(call) | {"name": call.name} for call in reply.message.tool_calls]
    usage = reply.usage or Usage()
    return {
        "id": f"msg_{reply_id(reply)}",
        "type": "message",
        "role": "assistant",
        "model": reply.model,
        "content": text + calls,
        "stop_reason": "stop_sequence" if reply.stop_sequence else _STOP_REASONS[reply.stop],
        "stop_sequence": reply.stop_sequence or None,
        "usage": {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens},
    }


def opening_events(body: Json) -> Iterator[Json]:
    begun = {"content": [], "stop_reason": None, "usage": body["usage"] | {"output_tokens": 1}}
    yield {"type": "message_start", "message": body | begun}
    yield {"type": "ping"}
    if any(block["type"] == "text" for block in body["content"]):
        yield _block_event("start", 0, content_block={"type": "text", "text": ""})


def text_event(body: Json, piece: str) -> Json:
    return _block_event("delta", 0, delta={"type": "text_delta", "text": piece})


def closing_events(body: Json, request: Json) -> Iterator[Json]:
    for index, block in enumerate(body["content"]):
        if block["type"] == "tool_use":
            yield _block_event("start", index, content_block=block | {"input": {}})
            for piece in pieces(json.dumps(block["input"], ensure_ascii=False)):
                delta = {"type": "input_json_delta", "partial_json": piece}
                yield _block_event("delta", index, delta=delta)
        yield _block_event("stop", index)
    end = {name: body[name] for name in ("stop_reason", "stop_sequence")}
    yield {"type": "message_delta", "delta": end, "usage": body["usage"]}
    yield {"type": "message_stop"}


def _block_event(kind: str, index: int, **data: Json) -> Json:
    return {"type": f"content_block_{kind}", "index": index, **data}
