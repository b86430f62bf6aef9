"""OpenAI Responses, from the client's side."""

from py_agent.providers import quirks_of
from py_agent.wire.lenient import append, arguments_of, count, number, obj, objs, string, text_of
from py_agent.wire.settings import CHOICES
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


def write_request(request: Request) -> Json:
    settings, origin = request.settings, request.origin("responses")
    items: list[Json] = []
    for message in request.messages:
        items += message.written(origin, _write_message)
    # The whole conversation is sent each time, so the provider need not keep a copy.
    body: Json = {"model": request.model, "input": items, "store": False}
    if request.system:
        body["instructions"] = request.system
    if request.tools:
        body["tools"] = [
            {
                "type": "function",
                "name": safe_name(tool.name),
                "description": tool.description,
                "parameters": tool.parameters,
                "strict": False,  # Left out, it means true, which makes every argument required.
            }
            for tool in request.tools
        ]
    if choice := settings.tool_choice:
        body["tool_choice"] = choice if choice in CHOICES else {"type": "function", "name": choice}
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
        if quirks_of(request.provider, request.model).temperature == "without_reasoning":
            body["reasoning"] = {"effort": "none"}
    if settings.max_tokens is not None:
        body["max_output_tokens"] = settings.max_tokens
    if request.output_schema is not None:
        schema = {"name": "output", "schema": request.output_schema, "strict": False}
        body["text"] = {"format": {"type": "json_schema", **schema}}
    if request.stream:
        body["stream"] = True
    return body


def _write_message(message: Message, opaque: Json) -> list[Json]:
    if message.role == "tool":
        return [
            {"type": "function_call_output", "call_id": safe_id(r.call_id), "output": r.content}
            for r in message.tool_results
        ]
    calls: list[Json] = [
        {
            "type": "function_call",
            "call_id": safe_id(call.id),
            "name": safe_name(call.name),
            "arguments": call.arguments,
        }
        for call in message.tool_calls
    ]
    if output := objs(opaque.get("output")):
        ours = iter(calls)
        return [i | next(ours, {}) if i.get("type") == "function_call" else i for i in output]
    silent = message.role == "assistant" and not message.text
    return calls if silent else [{"role": message.role, "content": message.text}, *calls]


def read_output(output: list[Json]) -> Message:
    """The items of one turn of the assistant, in a reply or in a request."""
    texts, thoughts, calls = [], [], []
    for item in output:
        kind = item.get("type", "message")
        if kind == "message":
            texts.append(text_of(item.get("content")))
        elif kind == "reasoning":
            thoughts.append(text_of(item.get("summary") or item.get("content")))
        elif kind == "function_call":
            arguments = arguments_of(item.get("arguments"))
            calls.append(ToolCall(string(item.get("call_id")), string(item.get("name")), arguments))
    return Message(
        "assistant",
        "\n\n".join(filter(None, texts)),
        tuple(calls),
        thought="\n\n".join(filter(None, thoughts)),
        opaque=Opaque({"output": output}) if _can_be_replayed(output) else None,
    )


def _can_be_replayed(output: list[Json]) -> bool:
    """Reasoning is refused with no item after it, and is lost when it is only an id."""
    reasoning = [item for item in output if item.get("type") == "reasoning"]
    whole = all(item.get("encrypted_content") or item.get("content") for item in reasoning)
    return bool(output) and output[-1].get("type") != "reasoning" and whole


def read_reply(body: Json) -> Reply:
    stop, detail = _read_stop(body)
    message = read_output(objs(body.get("output")))
    usage = _read_usage(obj(body.get("usage")))
    return Reply(message, stop, usage, string(body.get("model")), detail)


def _read_stop(body: Json) -> tuple[Stop, str]:
    status = string(body.get("status")) or "completed"
    for item in objs(body.get("output")):
        for part in objs(item.get("content")):
            if part.get("type") == "refusal":
                return "refused", string(part.get("refusal")) or "The model refused."
    if obj(body.get("incomplete_details")).get("reason") == "content_filter":
        return "refused", "The provider's content filter stopped the reply."
    if status == "incomplete":
        return "truncated", "The reply reached its limit of tokens."
    if status != "completed":
        return "error", f"The provider did not finish the reply ({status})."
    if not isinstance(body.get("output"), list):
        return "error", "The server's answer is not a Responses reply."
    return "end", ""


def _read_usage(usage: Json) -> Usage | None:
    if not usage:
        return None
    details = obj(usage.get("input_tokens_details"))
    return Usage(
        count(usage.get("input_tokens")),
        count(usage.get("output_tokens")),
        count(details.get("cached_tokens")),
        count(details.get("cache_write_tokens")),
        number(usage.get("cost")),
    )


class Assembler:
    """Joins events into a response."""

    def __init__(self) -> None:
        self._response: Json = {}
        self._items: dict[int, Json] = {}
        self._unfinished: dict[int, Json] = {}
        self.complete = False

    @property
    def body(self) -> Json:
        # An item's own `done` event is the one that has its final encrypted content.
        last = dict(enumerate(objs(self._response.get("output"))))
        items = self._unfinished | last | self._items
        return self._response | {"output": [items[index] for index in sorted(items)]}

    def add(self, event: Json) -> list[Delta]:
        kind = string(event.get("type")).removeprefix("response.")
        index = count(event.get("output_index"))
        self._response = obj(event.get("response")) or self._response
        self.complete |= kind in ("completed", "incomplete", "failed")
        if kind == "output_item.done":
            self._items[index] = obj(event.get("item"))
        elif kind == "output_text.delta":
            item = self._unfinished.setdefault(index, {"role": "assistant"})
            return [Delta("text", append(item, "content", event.get("delta")))]
        elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
            return [Delta("thought", string(event.get("delta")))]
        return []
