"""Chat Completions, from the server's side."""

import time
from collections.abc import Iterator

from py_agent.wire.chat_client import read_message
from py_agent.wire.lenient import count, number, obj, objs, string, text_of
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

_FINISH_REASONS = {"tool_calls": "tool_calls", "truncated": "length", "error": "error"}


def read_request(body: Json) -> Request:
    choice = body.get("tool_choice")
    return Request(
        string(body.get("model")),
        [_read_message(message) for message in objs(body.get("messages"))],
        tools=[
            read_tool(obj(t.get("function")) or t, "parameters") for t in objs(body.get("tools"))
        ],
        settings=ModelSettings(
            number(body.get("temperature")),
            count(body.get("max_completion_tokens") or body.get("max_tokens")) or None,
            string(obj(obj(choice).get("function")).get("name") or choice) or None,
        ),
        stream=body.get("stream") is True,
        output_schema=read_schema(obj(body.get("response_format"))),
    )


def _read_message(message: Json) -> Message:
    role, text = message.get("role"), text_of(message.get("content"))
    if role == "assistant":
        return read_message(message)
    if role in ("tool", "function"):
        result = ToolResult(string(message.get("tool_call_id")), string(message.get("name")), text)
        return Message("tool", tool_results=(result,))
    return Message("system" if role in ("system", "developer") else "user", text)


def check_request(body: Json) -> None:
    for i, tool in enumerate(objects_at(body, "tools")):
        shape = 'A tool is {"type": "function", "function": {"name": ..., "parameters": ...}}.'
        require(tool, "type", f"tools[{i}].", shape)
        if tool["type"] != "custom":
            require(tool, "function", f"tools[{i}].", shape)
            name = obj(tool["function"]).get("name")
            check_pattern(name, "[a-zA-Z0-9_-]{1,64}", f"tools[{i}].function.name")
    waiting: list[str] = []
    calls: list[Json] = []
    for i, message in enumerate(objects_at(body, "messages", required=True)):
        roles = "(system|developer|user|assistant|tool|function)"
        check_pattern(message.get("role"), roles, f"messages[{i}].role")
        if message["role"] == "tool":
            require(message, "tool_call_id", f"messages[{i}].")
            if not calls:
                raise BadRequest(
                    "A message with role 'tool' must answer an assistant message with "
                    "'tool_calls', and none comes before it.",
                    f"messages[{i}].role",
                )
            waiting = [id for id in waiting if id != message["tool_call_id"]]
        elif waiting:
            break
        else:
            calls = objects_at(message, "tool_calls", f"messages[{i}].")
            waiting = [string(call.get("id")) for call in calls]
    if waiting:
        raise BadRequest(
            "An assistant message with 'tool_calls' must be followed by tool messages responding "
            f"to each 'tool_call_id'. These have no tool message: {', '.join(waiting)}",
            "messages",
        )


def write_reply(reply: Reply, request: Json) -> Json:
    message: Json = {"role": "assistant", "content": reply.message.text, "refusal": None}
    if reply.stop == "refused":
        message |= {"content": None, "refusal": reply.message.text}
    if reply.message.tool_calls:
        message["content"] = reply.message.text or None
        message["tool_calls"] = [
            {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
            for c in reply.message.tool_calls
        ]
        extras = objs(reply.message.opaque and reply.message.opaque.data.get("calls"))
        for call, extra in zip(message["tool_calls"], extras, strict=False):
            call.update(extra)
    usage, finish = reply.usage or Usage(), _FINISH_REASONS.get(reply.stop, "stop")
    logprobs = {"content": list(reply.logprobs), "refusal": None} if reply.logprobs else None
    choice = {"index": 0, "message": message, "logprobs": logprobs, "finish_reason": finish}
    cached = {"prompt_tokens_details": {"cached_tokens": usage.cache_read_tokens}}
    return {
        "id": f"chatcmpl-{reply_id(reply)}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": reply.model,
        "choices": [choice],
        "usage": {
            "prompt_tokens": usage.input_tokens,
            "completion_tokens": usage.output_tokens,
            "total_tokens": usage.input_tokens + usage.output_tokens,
            **(cached if usage.cache_read_tokens else {}),
        },
    }


def opening_events(body: Json) -> Iterator[Json]:
    has_text = body["choices"][0]["message"]["content"] is not None
    yield _chunk(body, {"role": "assistant", "content": "" if has_text else None})


def text_event(body: Json, piece: str) -> Json:
    (choice,) = body["choices"]
    name = "refusal" if choice["message"]["refusal"] else "content"
    return _chunk(body, {name: piece}, logprobs=choice["logprobs"])


def closing_events(body: Json, request: Json) -> Iterator[Json]:
    (choice,) = body["choices"]
    for index, call in enumerate(choice["message"].get("tool_calls", ())):
        start = call | {"index": index, "function": call["function"] | {"arguments": ""}}
        yield _chunk(body, {"tool_calls": [start]})
        for piece in pieces(call["function"]["arguments"]):
            yield _chunk(body, {"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    yield _chunk(body, {}, finish_reason=choice["finish_reason"])
    if obj(request.get("stream_options")).get("include_usage"):
        yield _chunk(body, {}) | {"choices": [], "usage": body["usage"]}


def _chunk(body: Json, delta: Json, **more: object) -> Json:
    head = {name: body[name] for name in ("id", "created", "model")}
    choice = {"index": 0, "delta": delta, "finish_reason": None, **more}
    return head | {"object": "chat.completion.chunk", "choices": [choice]}
