"""Fits the settings that were asked for to what one model accepts."""

import warnings
from dataclasses import replace

from py_agent.providers import Quirks
from py_agent.wire.lenient import obj
from py_agent.wire.types import Request, safe_name

CHOICES = ("auto", "none", "required")


def with_accepted_settings(request: Request, quirks: Quirks) -> Request:
    """The request with no setting that its model would refuse, and a safe name in `tool_choice`."""
    tools, choice = request.tools, request.settings.tool_choice
    temperature = request.settings.temperature
    if temperature is not None and not _takes_temperature(request, quirks):
        warnings.warn(f"{request.model} refuses temperature, so it was left out.", stacklevel=1)
        temperature = None
    if choice is not None and choice not in CHOICES:
        named = [tool for tool in tools if tool.name == choice]
        if not named:
            known = ", ".join([*CHOICES, *(tool.name for tool in tools)])
            raise ValueError(f"tool_choice is {choice!r}, but must be one of: {known}.")
        choice = safe_name(choice)
        if quirks.tool_choice == "ignored":
            tools, choice = named, "required"
    if quirks.tool_choice == "ignored" and choice == "none":
        tools = ()
    if quirks.tool_choice == "unforced" and choice not in (None, "auto", "none"):
        warnings.warn(f"{request.model} cannot be made to call a tool.", stacklevel=1)
        choice = None
    choice = choice if tools else None
    settings = replace(request.settings, temperature=temperature, tool_choice=choice)
    return replace(request, tools=tools, settings=settings)


def _takes_temperature(request: Request, quirks: Quirks) -> bool:
    extra = request.settings.extra_body
    effort = extra.get("reasoning_effort") or obj(extra.get("reasoning")).get("effort") or "none"
    return quirks.temperature == "always" or (quirks.temperature != "never" and effort == "none")
