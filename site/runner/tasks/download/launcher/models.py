"""Chooses who answers, from the keys that there are, and sets the environment to match."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values
from py_agent import SetupError
from py_agent.models.connection import connect
from py_agent.practice.script_file import ScriptError
from py_agent.practice.server import shared_server
from py_agent.providers import FORMAT_OF_SDK, GEMINI, LOCAL, PRACTICE, PROVIDERS, Provider

from .packages import PROJECT

CHOICE = "PY_AGENT_PROVIDER"

_changes: dict[str, tuple[str | None, str]] = {}
"""Each variable that we set, before and after. A notebook may choose again."""


def choose_model(program: Path, sdks: list[str], home: Path) -> None:
    """Read the `.env` in `home`, choose a provider, and say which."""
    _restore()
    try:
        own = _read(home / ".env")
        # These have the settings from the page, but only `.env` can choose a provider.
        example = _read(PROJECT / ".env.example")
        tab = _read(PROJECT / ".env.program")
        defaults = {name: value for name, value in (tab | example).items() if name != CHOICE}
        _set({name: value for name, value in (defaults | own).items() if not os.getenv(name)})
        saved = {name: value for name, value in example.items() if name.endswith("_KEY")} | own
        provider, reason = _choose(saved, sdks)
        notice = _use_practice(program) if provider is PRACTICE else _use(provider, sdks)
    except (SetupError, ScriptError) as error:
        sys.exit(str(error))
    print(f"{notice} {reason}".strip(), file=sys.stderr)
    # On the page, a program can read any provider's model from the environment.
    models = {_name(p, "MODEL"): p.default_model for p in PROVIDERS.values()}
    _set({name: model for name, model in models.items() if model and not os.getenv(name)})


def _choose(saved: Mapping[str, str], sdks: list[str]) -> tuple[Provider, str]:
    """The provider, and why it is not the one that was asked for, if it is not."""
    choice = os.getenv(CHOICE, "").partition(":")[0].strip().lower()
    if choice and choice not in PROVIDERS:
        raise SetupError(f"{CHOICE} must be one of {', '.join(PROVIDERS)}. Change it in .env.")
    named = PROVIDERS.get(choice)
    if named and (not named.needs_key or _is_set_up(named, os.environ)):
        ready, reason = [named], ""
    else:
        ready = [p for p in PROVIDERS.values() if _is_set_up(p, saved)]
        if not named:  # A key that merely lies in the shell never stands in for a named provider.
            ready += [p for p in PROVIDERS.values() if p.needs_key and _is_set_up(p, os.environ)]
        reason = f"{_name(named, 'API_KEY')} is empty." if named else ""
    if not ready:
        return PRACTICE, f"{reason or 'No key is set.'} For a real model, put a key in .env."
    able = [p for p in ready if not sdks or _sdks_for(p, sdks)]
    if not able:
        return PRACTICE, f"{ready[0].name} does not speak the format of the {sdks[0]} SDK."
    return able[0], reason


def _is_set_up(provider: Provider, env: Mapping[str, str]) -> bool:
    if provider is GEMINI and env.get("GOOGLE_API_KEY"):
        return True
    needed = "BASE_URL" if provider is LOCAL else "API_KEY"
    return provider is not PRACTICE and bool(env.get(_name(provider, needed)))


def _sdks_for(provider: Provider, sdks: list[str]) -> list[str]:
    return [sdk for sdk in sdks if FORMAT_OF_SDK[sdk] in provider.formats]


def _use_practice(program: Path) -> str:
    """It answers for every provider, as it does on the page."""
    url = shared_server(program).url
    for provider in PROVIDERS.values():
        _set({_name(provider, "BASE_URL"): url, _name(provider, "API_KEY"): "practice"})
    _set({"ANTHROPIC_BASE_URL": url.removesuffix("/v1"), CHOICE: PRACTICE.id})
    return "The practice model answers. It is scripted, not an LLM."


def _use(provider: Provider, sdks: list[str]) -> str:
    if not os.getenv(CHOICE, "").lower().startswith(provider.id):
        _set({CHOICE: provider.id})
    connection = connect()
    key, url = connection.api_key, connection.base_url
    _set({_name(provider, "API_KEY"): key, _name(provider, "MODEL"): connection.model})
    for sdk in _sdks_for(provider, sdks):
        sdk_url = url.removesuffix("/v1") if sdk == "anthropic" else url
        _set({f"{sdk.upper()}_BASE_URL": sdk_url, f"{sdk.upper()}_API_KEY": key})
        _set({f"{sdk.upper()}_MODEL": connection.model})
    return f"{provider.name} answers, with {connection.model}."


def _name(provider: Provider, suffix: str) -> str:
    return f"{provider.id.upper()}_{suffix}"


def _read(path: Path) -> dict[str, str]:
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    ours = (*(f"{id.upper()}_" for id in PROVIDERS), "GOOGLE_API_KEY", CHOICE)
    return {
        name.upper() if name.upper().startswith(ours) else name: value
        for name, value in values.items()
        if value
    }


def _set(variables: Mapping[str, str]) -> None:
    for name, value in variables.items():
        before = _changes[name][0] if name in _changes else os.getenv(name)
        _changes[name] = (before, value)
        os.environ[name] = value


def _restore() -> None:
    """Take back our changes, but not a key that has been set since."""
    while _changes:
        name, (before, after) = _changes.popitem()
        if os.getenv(name) == after:
            del os.environ[name]
            os.environ.update({name: before} if before else {})
