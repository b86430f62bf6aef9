"""Anthropic Messages, from the client's side."""

from py_agent.providers import quirks_of
from py_agent.wire.binding import still_bound
from py_agent.wire.lenient import append, arguments_of, count, number, obj, objs, parse, string
from py_agent.wire.types import (
    Delta,
    Json,
    Message,
    Opaque,
    Reply,
    Request,
    Stop,
    ToolCall,
    Usage,
    safe_id,
    safe_name,
)

CHOICE_TYPES = {"auto": "auto", "none": "none", "required": "any"}
_STOPS: dict[str, tuple[Stop, str]] = {
    "max_tokens": ("truncated", "The reply reached its limit of tokens."),
    "model_context_window_exceeded": ("truncated", "The reply filled the model's context window."),
    "pause_turn": ("truncated", "The provider paused the reply before it was finished."),
    "refusal": ("refused", "The model refused."),
    "schema_enforcement_failed": ("error", "The model could not follow the schema it was given."),
}


def write_request(request: Request) -> Json:
    quirks, settings = quirks_of(request.provider, request.model), request.settings
    system, turns = _write_conversation(request)
    if turns and turns[-1]["role"] == "assistant" and not quirks.prefill:
        raise ValueError(
            f"{request.model} cannot continue its own message. End the conversation with a message "
            "from the user or a tool result."
        )
    limit = settings.max_tokens or quirks.default_max_tokens
    body: Json = {"model": request.model, "max_tokens": limit, "messages": turns}
    if system:
        body["system"] = system
    if request.tools:
        body["tools"] = [
            {"name": safe_name(t.name), "description": t.description, "input_schema": t.parameters}
            for t in request.tools
        ]
    if choice := settings.tool_choice:
        kind = CHOICE_TYPES.get(choice)
        body["tool_choice"] = {"type": kind} if kind else {"type": "tool", "name": choice}
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if request.output_schema is not None:
        body["output_config"] = {"format": {"type": "json_schema", "schema": request.output_schema}}
    if request.stream:
        body["stream"] = True
    return body


def _write_conversation(request: Request) -> tuple[str, list[Json]]:
    origin, system = request.origin("messages"), [request.system]
    turns: list[Json] = []
    has_thinking = any(message.opaque for message in request.messages)
    bindings = still_bound(request) if has_thinking else [False] * len(request.messages)
    for message, bound in zip(request.messages, bindings, strict=True):
        if message.role == "system" and not turns:
            system.append(message.text)
            continue
        # Thinking is refused once anything before it has changed, so it is then left behind.
        for turn in message.written(origin if bound else "messages", _write_message):
            if turns and turns[-1]["role"] == turn["role"]:
                turn = turn | {"content": turns.pop()["content"] + turn["content"]}
            turns.append(turn)
    return "\n\n".join(filter(str.strip, system)), turns


def _write_message(message: Message, opaque: Json) -> list[Json]:
    if message.role == "tool":
        results = [
            {"type": "tool_result", "tool_use_id": safe_id(r.call_id), "content": r.content}
            | ({"is_error": True, "content": r.content or "Error"} if r.is_error else {})
            for r in message.tool_results
        ]
        return [{"role": "user", "content": results}] if results else []
    text: list[Json] = [{"type": "text", "text": message.text}] if message.text.strip() else []
    if message.role != "assistant":
        return [{"role": "user", "content": text or [{"type": "text", "text": "(empty)"}]}]
    calls = [write_call(call) for call in message.tool_calls]
    if not (text or calls):
        return []
    ours = iter(calls)
    original = [
        block | next(ours, {}) if block.get("type") == "tool_use" else block
        for block in objs(opaque.get("content"))
        if block.get("type") != "text" or string(block.get("text")).strip()
    ]
    return [{"role": "assistant", "content": original or text + calls}]


def write_call(call: ToolCall) -> Json:
    return {
        "type": "tool_use",
        "id": safe_id(call.id),
        "name": safe_name(call.name),
        "input": obj(parse(call.arguments)),
    }


def read_content(blocks: list[Json]) -> Message:
    """The blocks of one turn of the assistant, in a reply or in a request."""
    plain = all(block.get("type") in ("text", "tool_use") for block in blocks)
    signed = all(block.get("signature") for block in blocks if block.get("type") == "thinking")
    return Message(
        "assistant",
        "".join(string(block.get("text")) for block in blocks if block.get("type") == "text"),
        tuple(
            ToolCall(string(b.get("id")), string(b.get("name")), arguments_of(b.get("input")))
            for b in blocks
            if b.get("type") == "tool_use"
        ),
        thought="\n\n".join(filter(None, (string(block.get("thinking")) for block in blocks))),
        opaque=Opaque({"content": blocks}) if signed and not plain else None,
    )


def read_reply(body: Json) -> Reply:
    stop, detail = _STOPS.get(string(body.get("stop_reason")), ("end", ""))
    if not isinstance(body.get("content"), list):
        stop, detail = "error", "The server's answer is not a Messages reply."
    elif stop == "refused":
        detail = string(obj(body.get("stop_details")).get("explanation")) or detail
    message = read_content(objs(body.get("content")))
    usage = _read_usage(obj(body.get("usage")))
    return Reply(message, stop, usage, string(body.get("model")), detail)


def _read_usage(usage: Json) -> Usage | None:
    if not usage:
        return None
    read = count(usage.get("cache_read_input_tokens"))
    written = count(usage.get("cache_creation_input_tokens"))
    total = count(usage.get("input_tokens")) + read + written  # Anthropic counts the three apart.
    return Usage(total, count(usage.get("output_tokens")), read, written, number(usage.get("cost")))


class Assembler:
    """Joins events into a message."""

    def __init__(self) -> None:
        self._message: Json = {}
        self._usage: Json = {}
        self._blocks: dict[int, Json] = {}
        self.complete = False

    @property
    def body(self) -> Json:
        blocks = [dict(block) for block in self._blocks.values()]
        for block in blocks:
            if text := block.pop("partial_json", ""):
                value = parse(text)
                block["input"] = text if value is None else value  # Broken JSON is not repaired.
        return self._message | {"content": blocks, "usage": self._usage}

    def add(self, event: Json) -> list[Delta]:
        kind, index, delta = event.get("type"), count(event.get("index")), obj(event.get("delta"))
        if kind in ("message_start", "message_delta"):
            self._message |= obj(event.get("message")) | delta
            usage = obj(event.get("usage") or obj(event.get("message")).get("usage"))
            self._usage |= {name: value for name, value in usage.items() if value is not None}
            self.complete |= bool(delta.get("stop_reason"))
        elif kind == "content_block_start":
            self._blocks[index] = obj(event.get("content_block"))
        elif kind == "content_block_delta":
            block = self._blocks.setdefault(index, {"type": "text"})
            append(block, "partial_json", delta.get("partial_json"))
            append(block, "signature", delta.get("signature"))
            if thought := append(block, "thinking", delta.get("thinking")):
                return [Delta("thought", thought)]
            if text := append(block, "text", delta.get("text")):
                return [Delta("text", text)]
        return []
