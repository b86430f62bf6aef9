"""Which provider and model to use, where to find them, and with which key."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from py_agent.errors import SetupError
from py_agent.models import discovery, headers
from py_agent.providers import (
    ANTHROPIC,
    CHOICE_VARIABLE,
    DEVICE,
    GEMINI,
    LOCAL,
    OPENAI,
    OPENROUTER,
    PRACTICE,
    PROVIDERS,
    Format,
    Provider,
    quirks_of,
    url_for_sdk,
)

_NAMES = ", ".join(PROVIDERS)
_PRACTICE = (
    f"To try the scripted practice model, which needs no key, set {CHOICE_VARIABLE}=practice"
)


class _Key(str):
    """A string that stays out of a printed dict, a debugger's view or a failed test's report."""

    def __repr__(self) -> str:
        return "'<hidden>'"


@dataclass(frozen=True)
class Connection:
    """All that is needed to reach one model."""

    provider: Provider = field(hash=False)
    model: str
    base_url: str
    """Where the OpenAI SDK is pointed, with no slash at the end. `wire.PATHS` are below it."""
    api_key: str = field(repr=False)
    format: Format

    @property
    def client(self) -> dict[str, Any]:
        """Arguments for the sync or async client of the SDK that speaks `format`."""
        url = url_for_sdk(self.sdk, self.base_url)
        arguments: dict[str, Any] = {"base_url": url, "api_key": _Key(self.api_key)}
        if self.provider.id != self.sdk and any(map(os.environ.get, headers.VARIABLES[self.sdk])):
            is_openai = self.sdk == "openai"
            key = _Key(f"Bearer {self.api_key}" if is_openai else self.api_key)
            arguments["default_headers"] = headers.cancelling_variables(self.sdk, key)
        return arguments

    @property
    def sdk(self) -> str:
        """The module whose client speaks `format`."""
        return "anthropic" if self.format == "messages" else "openai"

    @property
    def extra(self) -> dict[str, Any]:
        """Arguments that this model needs in each raw SDK call."""
        quirks = quirks_of(self.provider.id, self.model)
        if self.format == "chat" and quirks.chat_tools_need_no_reasoning:
            return {"reasoning_effort": "none"}
        if self.format == "messages" and quirks.can_turn_off_thinking:
            return {"thinking": {"type": "disabled"}}
        return {}


def openai_settings(model: str | None = None) -> Connection:
    """Settings for Chat Completions through the OpenAI SDK, on whichever provider is chosen.

    Use them as `OpenAI(**settings.client)`, then `model=settings.model, **settings.extra`.
    """
    return connect(model, "chat")


def anthropic_settings(model: str | None = None) -> Connection:
    """Settings for Messages through the Anthropic SDK, on whichever provider is chosen.

    Use them as `Anthropic(**settings.client)`, then `model=settings.model, **settings.extra`.
    """
    return connect(model, "messages")


def chosen_provider() -> str | None:
    """The id of the provider that `PY_AGENT_PROVIDER` names, if it is set."""
    choice = environment().get(CHOICE_VARIABLE)
    return _parse(choice)[0].id if choice else None


def connect(
    model: str | None = None,
    format: Format | None = None,
    *,
    base_url: str | None = None,
    api_key: str | None = None,
) -> Connection:
    """Resolve `"PROVIDER:MODEL"`, `"PROVIDER"`, a well-known model id or nothing.

    What is not named comes from the environment, then a `.env` file, then the provider's defaults.
    Raises `SetupError` when that is not enough.
    """
    require_provider(model, base_url or api_key)
    env = environment()
    if model and model.strip():
        provider, model = _parse(model)
    elif CHOICE_VARIABLE in env:
        provider, model = _parse(env[CHOICE_VARIABLE])
    else:
        provider, model = _first_set_up(env, format), ""
    if format and format not in provider.formats:
        able = ", ".join(p.id for p in PROVIDERS.values() if format in p.formats)
        raise SetupError(
            f"{provider.name} does not speak the {format.title()} format that this program uses. "
            f"Choose one of these providers: {able}."
        )
    given = {provider.url_variable: base_url, provider.key_variable: api_key}
    env |= {name: value.strip() for name, value in given.items() if value}
    key, base_url = _Key(_key(provider, env)), _base_url(provider, env)
    model = model or env.get(provider.model_variable) or provider.default_model
    connection = Connection(provider, model, base_url, key, format or provider.formats[0])
    if model:
        return connection
    return replace(connection, model=discovery.first_model(connection.client))


def require_provider(model: str | None, address_or_key: str | None) -> None:
    """Left to the environment, a key could go to a provider or a server that it is not for."""
    if address_or_key and not model:
        raise SetupError(
            'With base_url or api_key, name the provider too, as in model="openai". '
            'For any OpenAI-compatible server, use model="local".'
        )


def _program() -> Path | None:
    path = getattr(sys.modules.get("__main__"), "__file__", None)
    return Path(path).absolute() if path else None


def environment() -> dict[str, str]:
    """The variables that have a value. `os.environ` wins over `.env`, and is not changed."""
    program, here = _program(), Path.cwd()
    above = list(program.parents) if program else []
    folders = [*above[:1], here, *here.parents, *above[1:]]
    path = next((f / ".env" for f in folders if (f / ".env").is_file()), None)
    is_disabled = os.environ.get("PYTHON_DOTENV_DISABLED", "").lower() in ("1", "true", "yes")
    saved = read_env_file(path) if path and not is_disabled else {}
    # A value that was pasted, or set in Windows' cmd, often keeps its quotes. A byte order mark
    # stays on the first name when the program has called `load_dotenv()` itself.
    pairs = [
        (name.lstrip("\ufeff").upper(), value.strip(" \t\r\n\"'\u00a0\u200b\ufeff"))
        for name, value in (*saved.items(), *os.environ.items())
    ]
    return {name: value for name, value in pairs if value}


def read_env_file(path: Path) -> dict[str, str]:
    """The variables that have a value in this file. A missing file has none."""
    from dotenv import dotenv_values

    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return {name: value for name, value in values.items() if value}


def split_choice(choice: str) -> tuple[str, str]:
    """The two halves of `"PROVIDER:MODEL"`."""
    name, _, model = choice.partition(":")
    return name.strip(), model.strip()


def is_set_up(provider: Provider, env: Mapping[str, str]) -> bool:
    """Whether these variables show that someone means to use this provider."""
    if provider is LOCAL:
        return bool(env.get(LOCAL.url_variable) or env.get(LOCAL.model_variable))
    return provider.needs_key and any(map(env.get, provider.key_variables))


def _parse(choice: str) -> tuple[Provider, str]:
    name, model = split_choice(choice)
    if name.lower() in PROVIDERS:
        return PROVIDERS[name.lower()], model
    for provider in (GEMINI, OPENAI, ANTHROPIC, OPENROUTER):
        if re.search(provider.model_pattern, name + ":"):
            return provider, choice.strip()
    # A key that was put here by mistake must not be printed.
    shown = repr(name) if re.fullmatch(r"[a-zA-Z][a-zA-Z0-9]{0,15}", name) else "That"
    raise SetupError(
        f'{shown} is not a provider. Write "PROVIDER" or "PROVIDER:MODEL", with one of {_NAMES}.'
    )


def _first_set_up(env: Mapping[str, str], format: Format | None) -> Provider:
    ready = [p for p in (OPENAI, ANTHROPIC, GEMINI, OPENROUTER, LOCAL) if is_set_up(p, env)]
    if not ready:
        able = [p for p in PROVIDERS.values() if p.needs_key and format in (None, *p.formats)]
        keys = ", ".join(p.key_variable for p in able)
        raise SetupError(
            f"No model is chosen and no API key is set. Set one of {keys} in the environment or "
            f'in a .env file. {_PRACTICE} or pass model="practice".'
        )
    return next((p for p in ready if format in (None, *p.formats)), ready[0])


def _key(provider: Provider, env: Mapping[str, str]) -> str:
    variable = provider.key_variable
    key = next((env[name] for name in provider.key_variables if name in env), "")
    if not key and provider.needs_key:
        raise SetupError(
            f"{provider.name} needs an API key. Get one at {provider.key_url} and set {variable} "
            f"in the environment or in a .env file (on the site, add it in Settings). {_PRACTICE}."
        )
    # The HTTP library would refuse such a header, and print the key in its error.
    if not re.fullmatch(r"[!-~]*", key):
        raise SetupError(
            f"{variable} holds a space, a line break or another character that no key has. "
            "Copy the key again."
        )
    return key or "no-key-needed"  # The SDKs refuse an empty one.


def _base_url(provider: Provider, env: Mapping[str, str]) -> str:
    variable = provider.url_variable
    url = env.get(variable, "").rstrip("/")
    if not url and provider is PRACTICE and sys.platform != "emscripten":
        from py_agent.practice.server import shared_server

        return shared_server(_program()).url
    if not url and provider is DEVICE and sys.platform != "emscripten":
        return discovery.llama_cpp_url()
    if not url:
        return provider.base_url
    if not re.match(
        r"https?://([^/\s@]+@)?([\w.-]+|\[[\da-f:]+\])(:\d+)?(/\S*)?$", url, re.IGNORECASE
    ):
        raise SetupError(f"{variable} must be a full URL, such as {provider.base_url}.")
    # Anthropic's SDK adds /v1 by itself, and local servers print their address without it.
    bare = not provider.needs_key and not urlsplit(url).path
    url = url.removesuffix("/chat/completions")
    return url.removesuffix("/v1") + "/v1" if bare or provider is ANTHROPIC else url
