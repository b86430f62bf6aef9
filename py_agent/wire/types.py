"""A conversation as the rest of the project sees it, whichever format carries it."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

Json = dict[str, Any]
Role = Literal["system", "user", "assistant", "tool"]
Stop = Literal["end", "tool_calls", "truncated", "refused", "error"]
"""Why a reply ended. Only `end` is an answer, and only `tool_calls` has calls that may be run."""

_UNSAFE = re.compile(r"[^a-zA-Z0-9_-]")


def digest_of(*values: object) -> str:
    """A short fingerprint of JSON values, which is the same in every process."""
    return hashlib.blake2b(json.dumps(values).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=4096)
def safe_name(name: str) -> str:
    """A name that matches `[a-zA-Z_][a-zA-Z0-9_-]{0,63}`. One that already does is kept."""
    safe = _UNSAFE.sub("_", name)
    if not re.match("[a-zA-Z_]", safe):
        safe = "_" + safe
    if len(safe) > 64 or not name.isascii():
        # Cutting a name, or blanking its letters, could make two names one.
        safe = f"{safe[:55]}_{digest_of(name)[:8]}"
    return safe


def safe_id(call_id: str) -> str:
    """An id that OpenAI and Anthropic both take, for a call that another model made."""
    if 0 < len(call_id) <= 40 and not _UNSAFE.search(call_id):
        return call_id
    return f"call_{digest_of(call_id)}"


@dataclass(frozen=True)
class ToolSpec:
    """What the model is told about a tool. Make it once: what is written from it is cached."""

    name: str
    """Any text. A name that a provider would refuse is changed on the way out, and back again."""
    description: str = ""
    parameters: Json = field(default_factory=lambda: {"type": "object", "properties": {}})

    @cached_property
    def digest(self) -> str:
        return digest_of(self.name, self.description, self.parameters)


@dataclass(frozen=True)
class ToolCall:
    """The model's request to run a tool."""

    id: str
    name: str
    arguments: str = "{}"
    """JSON text as the model wrote it, so it may not parse. Never empty."""


@dataclass(frozen=True)
class ToolResult:
    """What a tool gave back for one call."""

    call_id: str
    name: str
    content: str
    is_error: bool = False


@dataclass(frozen=True)
class Opaque:
    """Signatures and reasoning that only the model that made them can read."""

    data: Json
    origin: str = ""
    """The provider, format and model that made it. It is sent to no other."""
    seal: str = ""
    """The digest of the message that it came with. It is not sent with an edited one."""
    prefix: str = ""
    """The digest of all that came before, for Anthropic, which binds thinking to it."""


@dataclass(frozen=True)
class Message:
    """One turn. An assistant's may hold tool calls, and a `tool` turn holds their results."""

    role: Role
    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    tool_results: tuple[ToolResult, ...] = ()
    thought: str = ""
    """The model's reasoning, where it shows any. For reading only: `opaque` is what goes back."""
    opaque: Opaque | None = field(default=None, repr=False)
    fault: str = ""
    """Why a reply cannot be used, if it cannot. The model is told this in the next message."""

    @cached_property
    def digest(self) -> str:
        calls = [(c.id, c.name, c.arguments) for c in self.tool_calls]
        results = [(r.call_id, r.content, r.is_error) for r in self.tool_results]
        return digest_of(self.role, self.text, calls, results)

    @cached_property
    def _written(self) -> dict[str, list[Json]]:
        return {}

    def written(self, origin: str, write: Callable[[Message, Json], list[Json]]) -> list[Json]:
        """`write(self, opaque data)`, worked out once for each origin and not at every step."""
        if origin not in self._written:
            own = self.opaque
            intact = own and own.origin == origin and own.seal == self.digest
            self._written[origin] = write(self, own.data if own and intact else {})
        return self._written[origin]


@dataclass(frozen=True)
class ModelSettings:
    """How the model should answer. A setting that it would refuse is left out, with a warning."""

    temperature: float | None = None
    max_tokens: int | None = None
    tool_choice: str | None = None
    """`auto`, `none`, `required` or the name of a tool."""
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    """Fields that are added to the request as they are."""


@dataclass(frozen=True)
class Request:
    """All that is sent to the model in one step."""

    model: str
    messages: Sequence[Message]
    system: str = ""
    tools: Sequence[ToolSpec] = ()
    settings: ModelSettings = field(default_factory=ModelSettings)
    stream: bool = False
    output_schema: Json | None = None
    """A JSON schema that the answer should follow."""
    provider: str = ""
    """The id of the provider that it goes to, which decides the quirks that apply."""

    def origin(self, format: str) -> str:
        """What the opaque data of the reply is bound to."""
        return f"{self.provider}:{format}:{self.model}"


@dataclass(frozen=True)
class Usage:
    """Tokens, counted the same way for every provider."""

    input_tokens: int = 0
    """All of the input, cached or not."""
    output_tokens: int = 0
    """All of the output, thinking included."""
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost: float | None = None
    """In US dollars, where the provider states it."""


@dataclass(frozen=True)
class Reply:
    """What the model sent back in one step."""

    message: Message
    stop: Stop = "end"
    usage: Usage | None = None
    """None when the server counted nothing."""
    model: str = ""
    detail: str = ""
    """Why it is no answer, when `stop` is `truncated`, `refused` or `error`."""
    error: Json | None = None
    """The provider's error body, if it sent one. `failures.diagnose` explains it."""
    output: Any = None
    """An answer as the agent's `output_type`, once it has been validated."""
    id: str = ""
    """This and the next two are for a server to write. A client does not read them."""
    stop_sequence: str = ""
    logprobs: tuple[Json, ...] = ()
    """How likely each token of the text was, in OpenAI's shape."""


@dataclass(frozen=True)
class Delta:
    """A piece of a reply that is still arriving."""

    kind: Literal["text", "thought"]
    text: str


class BadRequest(ValueError):
    """A request that a real server would refuse with a 400."""

    def __init__(self, message: str, param: str | None = None) -> None:
        super().__init__(message)
        self.param = param
