"""Chat Completions, from the client's side."""

from functools import partial

from py_agent.providers import Quirks, quirks_of
from py_agent.wire.lenient import (
    append,
    arguments_of,
    count,
    number,
    obj,
    objs,
    parse,
    string,
    text_of,
)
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

# What Gemini takes in place of a signature, on a tool call that it did not make itself.
UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}
_REASONING = ("reasoning_content", "reasoning")


def write_request(request: Request) -> Json:
    quirks, settings = quirks_of(request.provider, request.model), request.settings
    origin = request.origin("chat")
    write = partial(_write_message, quirks, request.provider in ("openai", "anthropic"))
    messages = [{"role": "system", "content": request.system}] if request.system else []
    for message in request.messages:
        messages += message.written(origin, write)
    body: Json = {"model": request.model, "messages": messages}
    if request.tools:
        body["tools"] = [
            {
                "type": "function",
                "function": {
                    "name": safe_name(tool.name),
                    "description": tool.description,
                    "parameters": tool.parameters,
                },
            }
            for tool in request.tools
        ]
    if choice := settings.tool_choice:
        named = {"type": "function", "function": {"name": choice}}
        body["tool_choice"] = choice if choice in CHOICES else named
    if settings.temperature is not None:
        body["temperature"] = settings.temperature
    if (request.tools and quirks.chat_tools_need_no_reasoning) or (
        "temperature" in body and quirks.temperature == "without_reasoning"
    ):
        body["reasoning_effort"] = "none"
    if settings.max_tokens is not None:
        body[quirks.max_tokens_field] = settings.max_tokens
    if request.output_schema is not None:
        schema = {"name": "output", "schema": request.output_schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if request.stream:
        body |= {"stream": True, "stream_options": {"include_usage": True}}
    return body


def _write_message(quirks: Quirks, strict_ids: bool, message: Message, opaque: Json) -> list[Json]:
    # Other servers keep their own ids, since some pack a signature into them.
    write_id = safe_id if strict_ids else str
    if message.role == "tool":
        return [
            {"role": "tool", "tool_call_id": write_id(result.call_id), "content": result.content}
            | ({"name": safe_name(result.name)} if quirks.signs_tool_calls else {})
            for result in message.tool_results
        ]
    written: Json = {"role": message.role, **obj(opaque.get("message"))}
    if not message.tool_calls:
        silent = message.role == "assistant" and not message.text
        return [] if silent else [written | {"content": message.text}]
    calls: list[Json] = []
    for call in message.tool_calls:
        usable = not quirks.parses_past_arguments or isinstance(parse(call.arguments), dict)
        function = {"name": safe_name(call.name), "arguments": call.arguments if usable else "{}"}
        calls.append({"id": write_id(call.id), "type": "function", "function": function})
    for written_call, extras in zip(calls, objs(opaque.get("calls")), strict=False):
        written_call.update(extras)
    if quirks.signs_tool_calls and "extra_content" not in calls[0]:
        signed = obj(obj(written.get("extra_content")).get("google")).get("thought_signature")
        calls[0]["extra_content"] = (
            {"google": {"thought_signature": signed}} if signed else UNSIGNED
        )
    return [written | ({"content": message.text} if message.text else {}) | {"tool_calls": calls}]


def read_message(message: Json) -> Message:
    """An assistant's message, in a reply or in a request."""
    calls = objs(message.get("tool_calls"))
    reasoning = ("reasoning_details",) if message.get("reasoning_details") else _REASONING
    kept = _only(message, "extra_content", *reasoning)
    extras = [_only(call, "extra_content") for call in calls]
    thought, text = _thought_and_text(message.get("content"))
    thought += string(message.get("thinking"))
    return Message(
        "assistant",
        text,
        tuple(
            ToolCall(
                string(call.get("id")),
                string(obj(call.get("function")).get("name")),
                arguments_of(obj(call.get("function")).get("arguments")),
            )
            for call in calls
        ),
        thought=string(message.get("reasoning_content") or message.get("reasoning")) or thought,
        opaque=Opaque({"message": kept, "calls": extras}) if kept or any(extras) else None,
    )


def _thought_and_text(content: object) -> tuple[str, str]:
    """Mistral sends reasoning as parts of the content."""
    parts = objs(content)
    thinking = [part for part in parts if part.get("type") == "thinking"]
    if not thinking:
        return "", text_of(content)
    thought = "".join(text_of(part.get("thinking")) for part in thinking)
    return thought, "".join(text_of([part]) for part in parts if part not in thinking)


def _only(source: Json, *names: str) -> Json:
    return {name: source[name] for name in names if source.get(name)}


def read_reply(body: Json) -> Reply:
    choice = next(iter(objs(body.get("choices"))), {})
    stop, detail = _read_stop(choice)
    message = read_message(obj(choice.get("message")))
    usage = _read_usage(obj(body.get("usage")))
    return Reply(message, stop, usage, string(body.get("model")), detail)


def _read_stop(choice: Json) -> tuple[Stop, str]:
    reason = string(choice.get("finish_reason"))
    if refusal := string(obj(choice.get("message")).get("refusal")):
        return "refused", refusal
    if reason.startswith("content_filter"):
        return "refused", "The provider's content filter stopped the reply."
    if reason == "length":
        return "truncated", "The reply reached its limit of tokens."
    if reason == "error" or "malformed" in reason.lower() or choice.get("error"):
        said = string(obj(choice.get("error")).get("message"))
        return "error", said or f"The provider could not finish the reply ({reason})."
    if not isinstance(choice.get("message"), dict):
        return "error", "The server's answer is not a Chat Completions reply."
    return "end", ""


def _read_usage(usage: Json) -> Usage | None:
    if not usage:
        return None
    prompt, details = count(usage.get("prompt_tokens")), obj(usage.get("prompt_tokens_details"))
    return Usage(
        prompt,
        # Gemini counts thinking in the total alone, and bills it as output.
        max(count(usage.get("completion_tokens")), count(usage.get("total_tokens")) - prompt),
        count(details.get("cached_tokens")),
        count(details.get("cache_write_tokens")),
        number(usage.get("cost")),
    )


class Assembler:
    """Joins chunks into a completion."""

    def __init__(self) -> None:
        self._calls: list[Json] = []
        self._by_index: dict[int, Json] = {}
        self._message: Json = {"tool_calls": self._calls}
        self._choice: Json = {}
        self.body: Json = {"choices": [self._choice]}
        self.complete = False

    def add(self, event: Json) -> list[Delta]:
        self.body |= _only(event, "model", "usage")  # Gemini repeats its usage: the last is whole.
        choice = next((c for c in objs(event.get("choices")) if not c.get("index")), None)
        if choice is None:
            return []
        self._choice |= {"message": self._message, **_only(choice, "finish_reason", "error")}
        self.complete |= "finish_reason" in self._choice
        delta = obj(choice.get("delta"))
        self._message |= _only(delta, "extra_content")
        for piece in objs(delta.get("tool_calls")):
            self._add_call(piece)
        for piece in objs(delta.get("reasoning_details")):
            self._add_reasoning(piece)
        append(self._message, "refusal", delta.get("refusal"))
        thought = max(append(self._message, name, delta.get(name)) for name in _REASONING)
        thinking, text = _thought_and_text(delta.get("content"))
        thought += append(self._message, "thinking", thinking)
        append(self._message, "content", text)
        return [d for d in (Delta("thought", thought), Delta("text", text)) if d.text]

    def _add_call(self, piece: Json) -> None:
        index, function = piece.get("index"), obj(piece.get("function"))
        if isinstance(index, int):
            call = self._by_index.get(index)
        else:
            same_id = (c for c in self._calls if piece.get("id") and c.get("id") == piece["id"])
            call = next(same_id, self._calls[-1] if self._calls else None)
        if call is None or _starts_another(call, piece):
            call = {"function": {}}
            self._calls.append(call)
        if isinstance(index, int):
            self._by_index[index] = call
        call |= _only(piece, "id", "extra_content")
        call["function"] |= _only(function, "name")
        arguments = function.get("arguments")
        text = arguments_of(arguments) if isinstance(arguments, dict) else arguments
        append(call["function"], "arguments", text)

    def _add_reasoning(self, piece: Json) -> None:
        """OpenRouter streams each block in pieces, and wants it back whole."""
        blocks = self._message.setdefault("reasoning_details", [])
        name = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(
            string(piece.get("type"))
        )
        last = blocks[-1] if blocks else {}
        same = all(last.get(key) == piece.get(key) for key in ("type", "index"))
        if name and same and not last.get("signature"):
            append(last, name, piece.get(name))
            last |= _only(piece, *(key for key in piece if key != name))
        else:
            blocks.append(dict(piece))


def _starts_another(call: Json, piece: Json) -> bool:
    """Gemini gives parallel calls no index, or all the same one. Other servers repeat the name."""
    so_far, function = call["function"], obj(piece.get("function"))
    if not (function.get("name") and so_far.get("name")):
        return False
    if piece.get("id") and call.get("id"):
        return bool(piece["id"] != call["id"])
    whole = isinstance(parse(string(so_far.get("arguments"))), dict)
    return function["name"] != so_far["name"] or (whole and bool(function.get("arguments")))
