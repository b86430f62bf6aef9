"""The provider table. Every base URL, default model and parameter quirk is written here, once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

Format = Literal["chat", "responses", "messages"]
"""A wire format: OpenAI Chat Completions, OpenAI Responses or Anthropic Messages."""

FORMAT_OF_SDK: dict[str, Format] = {"openai": "chat", "anthropic": "messages"}
"""What a provider must speak to serve a program that is written with each SDK."""

CHOICE_VARIABLE = "PY_AGENT_PROVIDER"


@dataclass(frozen=True)
class Provider:
    """A service that answers model requests."""

    id: str
    name: str
    base_url: str
    """Where the OpenAI SDK is pointed. The Anthropic SDK takes the same URL without `/v1`."""
    formats: tuple[Format, ...]
    """The formats that it speaks. `Agent` uses the first."""
    default_model: str
    """The cheapest current model that can call tools. Empty where only the server knows."""
    needs_key: bool = True
    key_url: str = ""
    key_prefixes: tuple[str, ...] = ()
    """How its keys usually start. A hint for the user, never a reason to refuse a key."""
    key_pattern: str = ""
    """A regular expression, also read by JavaScript, for the keys that an export takes out.
    Its lengths are below the real ones, since providers have changed those without notice."""
    key_check_path: str = "models"
    """A GET below `base_url` that fails with a bad key."""
    usage_url: str = ""
    model_pattern: str = ""
    """A regular expression that finds a match in each of its model ids. Empty matches any."""
    retired: dict[str, str] = field(default_factory=dict)
    """Model ids with the day on which each stops answering."""
    version_pattern: str = r"-(\d{4}-\d\d-\d\d|\d{8}|\d{3,4}|0|latest)$"
    """The end of a model id that names one version. That version retires with its model."""
    browser_headers: dict[str, str] = field(default_factory=dict)
    """Headers without which it refuses a request from a web page."""
    other_key_variables: tuple[str, ...] = ()
    """Where else people keep its key."""

    @property
    def key_variable(self) -> str:
        return f"{self.id.upper()}_API_KEY"

    @property
    def key_variables(self) -> tuple[str, ...]:
        return (self.key_variable, *self.other_key_variables)

    @property
    def url_variable(self) -> str:
        return f"{self.id.upper()}_BASE_URL"

    @property
    def model_variable(self) -> str:
        return f"{self.id.upper()}_MODEL"

    def variables(self, *, url: str = "", key: str = "", model: str = "") -> dict[str, str]:
        """The environment variables that hold these settings."""
        values = {
            self.url_variable: url_for_sdk(self.id, url),
            self.key_variable: key,
            self.model_variable: model,
        }
        return {name: value for name, value in values.items() if value}

    def served_sdks(self, sdks: Iterable[str]) -> list[str]:
        """Those of these SDKs whose format it speaks. Each SDK has its maker's provider id."""
        return [sdk for sdk in sdks if FORMAT_OF_SDK[sdk] in self.formats]

    def last_day_of(self, model: str) -> str | None:
        """The day on which this model stops answering, if one has been announced."""
        return self.retired.get(re.sub(self.version_pattern, "", model))


PRACTICE = Provider(
    id="practice",
    name="Practice model",
    # `.invalid` never resolves, so a practice request cannot leave the machine by accident.
    base_url="https://practice.invalid/v1",
    formats=("chat", "responses", "messages"),
    default_model="practice",
    needs_key=False,
)

DEVICE = Provider(
    id="device",
    name="Device model",
    # The page answers at this address. On a laptop, `models/discovery.py` finds llama.cpp instead.
    base_url="https://device.invalid/v1",
    formats=("chat", "responses", "messages"),
    default_model="granite-4.0-350m",
    needs_key=False,
)

GEMINI = Provider(
    id="gemini",
    name="Gemini",
    base_url="https://generativelanguage.googleapis.com/v1beta/openai",
    formats=("chat",),
    default_model="gemini-3.5-flash-lite",
    key_url="https://aistudio.google.com/apikey",
    key_prefixes=("AQ.", "AIza"),
    key_pattern=r"AQ\.[A-Z][\w.-]{18,}[\w-]|AIza[\w-]{35}(?![\w-])",
    other_key_variables=("GOOGLE_API_KEY",),
    usage_url="https://aistudio.google.com/usage",
    model_pattern=r"^(models/)?(gemini|gemma)-",
    retired={
        "gemini-2.5-flash": "2026-12-01",
        "gemini-2.5-pro": "2026-12-01",
        "gemini-3.1-flash-lite": "2027-05-07",
    },
)

OPENAI = Provider(
    id="openai",
    name="OpenAI",
    base_url="https://api.openai.com/v1",
    formats=("responses", "chat"),
    default_model="gpt-6-luna",
    key_url="https://platform.openai.com/api-keys",
    key_prefixes=("sk-",),
    key_pattern=r"sk-(proj|svcacct|admin|None)-[\w-]{20,}|sk-[A-Za-z\d]{32,}",
    usage_url="https://platform.openai.com/usage",
    model_pattern=r"^(gpt-|chatgpt-|o\d|ft:|text-embedding-)",
    retired={
        **dict.fromkeys(["gpt-4", "gpt-3.5-turbo", "gpt-4.1-nano", "o4-mini"], "2026-10-23"),
        **dict.fromkeys(["gpt-5", "gpt-5-mini", "gpt-5-nano", "o3"], "2026-12-11"),
        **dict.fromkeys(["gpt-4o-mini", "gpt-4o", "gpt-4.1", "gpt-4.1-mini"], "2027-01-14"),
        **dict.fromkeys(["gpt-5.4-nano", "gpt-5.1"], "2027-04-01"),
    },
)

ANTHROPIC = Provider(
    id="anthropic",
    name="Anthropic",
    base_url="https://api.anthropic.com/v1",
    formats=("messages", "chat"),
    default_model="claude-haiku-5-5",
    key_url="https://platform.claude.com/settings/keys",
    key_prefixes=("sk-ant-",),
    key_pattern=r"sk-ant-[a-z]+\d\d-[\w-]{20,}",
    usage_url="https://platform.claude.com/usage",
    model_pattern=r"^claude-",
    retired={
        "claude-3-5-haiku": "2026-02-19",
        "claude-sonnet-4": "2026-06-15",
        "claude-sonnet-4-5": "2026-11-30",
        "claude-opus-4-5": "2027-01-22",
    },
    browser_headers={"anthropic-dangerous-direct-browser-access": "true"},
)

OPENROUTER = Provider(
    id="openrouter",
    name="OpenRouter",
    base_url="https://openrouter.ai/api/v1",
    formats=("chat", "responses", "messages"),
    default_model="openai/gpt-6-luna",
    key_url="https://openrouter.ai/settings/keys",
    key_prefixes=("sk-or-",),
    key_pattern=r"sk-or-v\d-[\w-]{20,}",
    key_check_path="key",  # Its list of models is public, and so proves nothing about a key.
    usage_url="https://openrouter.ai/activity",
    model_pattern=r"/",
)

LOCAL = Provider(
    id="local",
    name="Local server",
    base_url="http://localhost:11434/v1",
    formats=("chat",),
    default_model="",
    needs_key=False,
)

PROVIDERS = {p.id: p for p in (PRACTICE, DEVICE, GEMINI, OPENAI, ANTHROPIC, OPENROUTER, LOCAL)}


def url_for_sdk(sdk: str, base_url: str) -> str:
    """Anthropic's SDK adds `/v1` by itself."""
    return base_url.removesuffix("/v1") if sdk == ANTHROPIC.id else base_url


def every_provider_at(url: str, key: str) -> dict[str, str]:
    """The environment variables that send the requests for any provider to one server."""
    each = (provider.variables(url=url, key=key) for provider in PROVIDERS.values())
    return {name: value for variables in each for name, value in variables.items()}


def default_models() -> dict[str, str]:
    """The environment variables that name each provider's default model."""
    return {p.model_variable: p.default_model for p in PROVIDERS.values() if p.default_model}


@dataclass(frozen=True)
class Quirks:
    """How one model at one provider departs from the plain reading of its format."""

    temperature: Literal["always", "without_reasoning", "never"] = "always"
    """When it takes `temperature`."""
    chat_tools_need_no_reasoning: bool = False
    """Chat Completions refuses tools unless `reasoning_effort` is `none`."""
    can_turn_off_thinking: bool = False
    """It thinks unasked, which uses up `max_tokens`, and takes `thinking.type="disabled"`."""
    tool_choice: Literal["any", "unforced", "ignored"] = "any"
    """Which values of `tool_choice` it takes. `unforced` is `auto` and `none`."""
    prefill: bool = True
    """Whether a conversation may end with an assistant's message."""
    max_tokens_field: str = "max_completion_tokens"
    """What Chat Completions calls the limit on a reply."""
    default_max_tokens: int = 8192
    """For Anthropic Messages, which demands a limit."""
    signs_tool_calls: bool = False
    """It refuses a past tool call that has no thought signature, and a result with no name."""
    parses_past_arguments: bool = True
    """It turns past tool calls into another format, so their arguments must be a JSON object."""


_CLAUDE = r"(^|/)claude-"
_GPT = r"(^|/|^ft:)gpt-"

# Provider ids, a pattern for the model id, and what differs. Later rows win.
_QUIRKS: list[tuple[str, str, dict[str, Any]]] = [
    ("openai practice", "", {"parses_past_arguments": False}),
    ("gemini", "", {"signs_tool_calls": True, "max_tokens_field": "max_tokens"}),
    ("local device", "", {"max_tokens_field": "max_tokens", "tool_choice": "ignored"}),
    ("openai openrouter", rf"(^|/)o\d|{_GPT}([5-9]|[12]\d)", {"temperature": "never"}),
    ("openai openrouter", rf"{_GPT}(5\.\d|6-(luna|sol))", {"temperature": "without_reasoning"}),
    ("openai openrouter", rf"{_GPT}5\.\d-(pro|codex|chat)", {"temperature": "never"}),
    ("openai", rf"{_GPT}(5\.6|6-(luna|sol))", {"chat_tools_need_no_reasoning": True}),
    (
        "anthropic openrouter",
        rf"{_CLAUDE}([a-z]+-[5-9]|[a-z]+-4[.-][6-9]\b)",
        {"prefill": False},
    ),
    (
        "anthropic openrouter",
        rf"{_CLAUDE}([a-z]+-[5-9]|opus-4[.-][7-9]\b)",
        {"temperature": "never", "default_max_tokens": 16000},
    ),
    ("anthropic openrouter", rf"{_CLAUDE}haiku-5[.-]5", {"can_turn_off_thinking": True}),
    (
        "anthropic openrouter",
        rf"{_CLAUDE}((sonnet|opus)-5[.-]5|fable-5[.-][1-9]\b)",
        {"tool_choice": "unforced"},
    ),
]


@lru_cache(maxsize=256)
def quirks_of(provider_id: str, model: str) -> Quirks:
    """What to allow for when writing a request to this model."""
    quirks = Quirks()
    for providers, pattern, changes in _QUIRKS:
        if provider_id in providers.split() and re.search(pattern, model):
            quirks = replace(quirks, **changes)
    return quirks
