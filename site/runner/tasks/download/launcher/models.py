"""Chooses who answers, from the keys that there are, and sets the environment to match."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from py_agent import SetupError
from py_agent.models.connection import connect, is_set_up, read_env_file, split_choice
from py_agent.practice.script_file import ScriptError
from py_agent.practice.server import shared_server
from py_agent.providers import (
    CHOICE_VARIABLE,
    PRACTICE,
    PROVIDERS,
    Provider,
    default_models,
    every_provider_at,
)

from .packages import PROJECT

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
        defaults = tab | example
        defaults.pop(CHOICE_VARIABLE, None)
        _set({name: value for name, value in (defaults | own).items() if not os.getenv(name)})
        saved = {name: value for name, value in example.items() if name.endswith("_KEY")} | own
        provider, reason = _choose(saved, sdks)
        notice = _use_practice(program) if provider is PRACTICE else _use(provider, sdks)
    except (SetupError, ScriptError) as error:
        sys.exit(str(error))
    print(f"{notice} {reason}".strip(), file=sys.stderr)
    # On the page, a program can read any provider's model from the environment.
    _set({name: model for name, model in default_models().items() if not os.getenv(name)})


def _choose(saved: Mapping[str, str], sdks: list[str]) -> tuple[Provider, str]:
    """The provider, and why it is not the one that was asked for, if it is not."""
    choice = split_choice(os.getenv(CHOICE_VARIABLE, ""))[0].lower()
    if choice and choice not in PROVIDERS:
        names = ", ".join(PROVIDERS)
        raise SetupError(f"{CHOICE_VARIABLE} must be one of {names}. Change it in .env.")
    named = PROVIDERS.get(choice)
    if named and (not named.needs_key or is_set_up(named, os.environ)):
        ready, reason = [named], ""
    else:
        ready = [p for p in PROVIDERS.values() if is_set_up(p, saved)]
        if not named:  # A key that merely lies in the shell never stands in for a named provider.
            ready += [p for p in PROVIDERS.values() if p.needs_key and is_set_up(p, os.environ)]
        reason = f"{named.key_variable} is empty." if named else ""
    if not ready:
        return PRACTICE, f"{reason or 'No key is set.'} For a real model, put a key in .env."
    able = [p for p in ready if not sdks or p.served_sdks(sdks)]
    if not able:
        return PRACTICE, f"{ready[0].name} does not speak the format of the {sdks[0]} SDK."
    return able[0], reason


def _use_practice(program: Path) -> str:
    """It answers for every provider, as it does on the page."""
    _set(every_provider_at(shared_server(program).url, "practice") | {CHOICE_VARIABLE: PRACTICE.id})
    return "The practice model answers. It is scripted, not an LLM."


def _use(provider: Provider, sdks: list[str]) -> str:
    if not os.getenv(CHOICE_VARIABLE, "").lower().startswith(provider.id):
        _set({CHOICE_VARIABLE: provider.id})
    connection = connect()
    key, model = connection.api_key, connection.model
    _set(provider.variables(key=key, model=model))
    for sdk in provider.served_sdks(sdks):
        _set(PROVIDERS[sdk].variables(url=connection.base_url, key=key, model=model))
    return f"{provider.name} answers, with {model}."


def _read(path: Path) -> dict[str, str]:
    """The SDKs look for a provider's variables in capitals only."""
    keys = (name for provider in PROVIDERS.values() for name in provider.key_variables)
    ours = (*(f"{id.upper()}_" for id in PROVIDERS), *keys, CHOICE_VARIABLE)
    return {
        name.upper() if name.upper().startswith(ours) else name: value
        for name, value in read_env_file(path).items()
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
