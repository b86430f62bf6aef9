"""Keeps what the environment holds for one provider from reaching another.

Each SDK reads some variables by itself and sends them as headers, wherever it is pointed. So
OpenAI's SDK would tell Gemini your OpenAI organisation, or the password of your OpenAI gateway.
"""

import os
from importlib import import_module
from typing import Any

VARIABLES = {
    "openai": ("OPENAI_CUSTOM_HEADERS", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"),
    "anthropic": ("ANTHROPIC_CUSTOM_HEADERS",),
}


def cancelling_variables(sdk: str, credential: str) -> dict[str, Any]:
    """`default_headers` that undo those variables. `credential` goes in the key's header."""
    lines = os.environ.get(f"{sdk.upper()}_CUSTOM_HEADERS", "").split("\n")
    names = [line.partition(":")[0].strip() for line in lines if ":" in line]
    # A request cannot do without these, so they get their usual values back.
    needed = {"content-type": "application/json"}
    if sdk == "openai":
        names += ["OpenAI-Organization", "OpenAI-Project"]
        needed["authorization"] = credential
    else:
        needed |= {"x-api-key": credential, "anthropic-version": "2023-06-01"}
    return {name: needed.get(name.lower(), import_module(sdk).omit) for name in names}
