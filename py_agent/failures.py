"""Turns a provider's error into its cause, the next step, and whether trying again can help."""

import json
import math
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from py_agent.providers import GEMINI, LOCAL, OPENROUTER, PRACTICE, PROVIDERS, Provider
from py_agent.wire.lenient import error_of, obj, parse, string

Kind = Literal[
    "bad_key",
    "browser_forbidden",
    "no_credit",
    "daily_limit",
    "rate_limit",
    "unknown_model",
    "context_too_long",
    "bad_request",
    "server_error",
    "unreachable",
    "refused",
    "unsupported",
]

LONGEST_DETAIL = 4000
SHORTEST_SECRET = 7
"""A shorter key is a word such as `ollama`, and hiding it would garble ordinary text."""
_PREFIXES = "|".join(re.escape(start) for p in PROVIDERS.values() for start in p.key_prefixes)
_KEYS = re.compile(
    rf"(?:\b|(?<=\\[nrt]))(?:{_PREFIXES}|IQ\.)[\w.*-]{{4,}}"
    r"|(?<=Bearer )[^\s\"\\]{8,}|(?<=[?&]key=)[^\s\"&\\]+"
    r"|(?<=API key provided: )[^\s\"\\]+|(?<=api_key:)[^\s\"'\\]+|(?<=API Key = )[^\s\"\\]+"
)
# An error inside a stream has no status of its own, only a type or a code.
_STATUS_OF = {
    "authentication_error": 401,
    "invalid_api_key": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "slow_down": 429,
    "invalid_request_error": 400,
    "invalid_prompt": 400,
}
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|billing_not_active|billing_error"
    r"|spend_limit_(exceeded|reached)|usage_limit_exceeded|credit balance is too low"
    r"|specified (workspace )?api usage limits|spend limit|spending cap"
)
_TOO_LONG = re.compile(
    r"context_length_exceeded|exceed_context_size|prompt is too long|maximum context length"
    r"|exceeds? the (available )?context|input token count.{0,40}exceeds"
)
_NO_MODEL = re.compile(r"model_not_found|not a valid model id|unexpected model name")
_WORKSPACE = (
    "Use a key that belongs to one workspace, or name the workspace by setting "
    "ANTHROPIC_CUSTOM_HEADERS to 'anthropic-workspace-id: ID' in the environment."
)
_UNSUPPORTED = re.compile(r"does not support (tools|thinking|chat)|support tool use|--jinja")


@dataclass(frozen=True)
class Failure:
    """Why a model request failed."""

    kind: Kind
    message: str
    """The cause, in a sentence."""
    next: str
    """What to do about it."""
    detail: str = ""
    """What the server sent, without anything that looks like a key."""
    retry: bool = False
    """Whether the same request may work later."""
    wait: float | None = None
    """The seconds that the server asked for before a retry."""


def without_key(text: str, key: str) -> str:
    """Servers echo keys, and `diagnose` can hide only what looks like one."""
    return text.replace(key, "<key>") if len(key) >= SHORTEST_SECRET else text


def diagnose(
    provider_id: str, status: int, headers: Mapping[str, str], body: Any, model: str = ""
) -> Failure:
    """Explain an error. `body` is bytes, text or parsed JSON; `status` is 200 inside a stream."""
    provider = PROVIDERS.get(provider_id, LOCAL)
    text = body.decode(errors="replace") if isinstance(body, bytes) else body
    text = text if isinstance(text, str) else json.dumps(body)
    text = _KEYS.sub("<key>", text)
    data = parse(text)
    error = error_of(data) or obj(data)  # The OpenAI SDK hands over the inner object alone.
    detail = f"HTTP {status}: {text.strip()[:LONGEST_DETAIL]}"
    if status < 400 and error:
        status = _status_inside(error)
    wait = _wait(headers, text)
    if error or not text.lstrip().startswith("<") or status == 429:
        said = " ".join((_words_of(error) or text).split())
        kind = _kind(provider, status, text.lower(), wait)
    else:
        said, kind = "", "server_error" if status >= 500 else "unreachable"
    message, next = _explain(kind, provider, status, _KEYS.sub("<key>", model), said[:400])
    retry = kind in ("rate_limit", "server_error")
    return Failure(kind, message, next, detail, retry, wait if retry else None)


def _words_of(error: Mapping[str, Any]) -> str:
    # OpenRouter's own message is only "Provider returned error". It passes on the cause beside it.
    cause = obj(error.get("metadata")).get("raw")
    return string(cause) or string(error.get("message") or error.get("detail"))


def _status_inside(error: Mapping[str, Any]) -> int:
    code = error.get("code")
    if isinstance(code, int) and code >= 400:
        return code
    return _STATUS_OF.get(string(code)) or _STATUS_OF.get(string(error.get("type")), 500)


def _wait(headers: Mapping[str, str], text: str) -> float | None:
    named = {name.lower(): value for name, value in headers.items()}
    # A browser hides the header of most providers, but two of them repeat it in the body.
    asked = re.search(r'"retryDelay":\s*"([\d.]+)s|(?:try again|retry) in ([\d.]+)(m?)s', text)
    for value, unit in (
        (named.get("retry-after-ms"), 0.001),
        (named.get("retry-after"), 1),
        (asked and (asked[1] or asked[2]), 0.001 if asked and asked[3] else 1),
    ):
        with suppress(ValueError):
            if value and math.isfinite(seconds := float(value) * unit):
                return max(seconds, 0)
    return None


def _kind(provider: Provider, status: int, text: str, wait: float | None) -> Kind:
    if "cors requests are not allowed" in text:
        return "browser_forbidden"
    if status == 401 or re.search(r"api_key_invalid|valid api key|reported as leaked", text):
        return "bad_key"
    if status == 402 and provider is OPENROUTER and wait is not None:
        return "rate_limit"
    # Gemini mentions billing in every 429, so that word alone means nothing.
    if status == 402 or _NO_CREDIT.search(text):
        return "no_credit"
    if status == 429:
        if re.search(r"limit: 0\b", text):
            return "no_credit"
        if "request too large" in text:  # More tokens than a minute allows: waiting is no use.
            return "context_too_long"
        return "daily_limit" if re.search(r"per[ -]?day", text) else "rate_limit"
    if status == 413 or _TOO_LONG.search(text):
        return "context_too_long"
    if _UNSUPPORTED.search(text):
        return "unsupported"
    if provider is OPENROUTER and "data policy" in text:
        return "refused"
    if _NO_MODEL.search(text):
        return "unknown_model"
    if status == 404 and provider is not PRACTICE and re.search(r"model|no endpoints", text):
        return "unknown_model"
    if status < 400 or status in (404, 405, 407):
        return "unreachable"
    if status == 403:
        return "refused"
    return "server_error" if status >= 500 or status in (408, 409) else "bad_request"


def _explain(kind: Kind, p: Provider, status: int, model: str, said: str) -> tuple[str, str]:
    name = p.name if p.needs_key else f"The {p.name.lower()}"
    the_model = f"the model {model}" if model else "that model"
    because = f": {said.rstrip('.')}." if said else f" (HTTP {status})."
    practise = "The practice model works in the meantime."
    usage = f" at {p.usage_url}" if p.usage_url else ""
    match kind:
        case "bad_key" if "workspace" in said.lower():
            return f"{name} needs a workspace{because}", _WORKSPACE
        case "bad_key" if not p.needs_key:
            return (
                f"{name} asks for an API key, and was sent none that it accepts.",
                f"Put the key that it was started with {_in(p.key_variable)}.",
            )
        case "bad_key":
            new = f", or make a new one at {p.key_url}" if p.key_url else ""
            check = f"Check the key {_in(p.key_variable)}{new}."
            return f"{name} did not accept the API key.", check
        case "browser_forbidden":
            return (
                f"This key's organisation does not allow calls to {p.name} from a web page.",
                "Use a key from another organisation, or run the program on your own computer.",
            )
        case "no_credit" if p is GEMINI and status == 429 and "spending cap" not in said:
            return (
                f"This key's plan has no quota for {the_model}.",
                f"Choose another model {_in(p.model_variable)}, or turn on billing. {practise}",
            )
        case "no_credit":
            fewer = " Asking for fewer max_tokens can also help." if p is OPENROUTER else ""
            return (
                f"The {p.name} account has no credit left, or has reached its spending limit.",
                f"Add credit or raise the limit{usage}.{fewer} {practise}",
            )
        case "daily_limit":
            return (
                f"{name} has reached today's limit for {the_model}.",
                f"Try again tomorrow, or choose another model or provider. {practise}",
            )
        case "rate_limit":
            return f"{name} is limiting how fast requests may come.", "Wait a minute and try again."
        case "unknown_model":
            return _no_such_model(p, name, model, the_model)
        case "context_too_long":
            return (
                f"The conversation is too long for {the_model}{because}",
                "Send less: shorten tool results, trim the conversation or start a new one.",
            )
        case "unsupported":
            return (
                f"{name} cannot do this with {the_model}{because}",
                f"Choose a model that can, {_in(p.model_variable)}.",
            )
        case "refused" if "data policy" in said.lower():
            return (
                f"{name} refused the request{because}",
                "Change the account's privacy settings, "
                f"or name another model {_in(p.model_variable)}.",
            )
        case "refused" if not p.needs_key:
            return f"{name} refused the request{because}", "Its log should say why."
        case "refused":
            return f"{name} refused the request{because}", "Check what the key is allowed to do."
        case "server_error":
            return f"{name} is overloaded or has a fault{because}", "Try again in a moment."
        case "unreachable":
            return (
                f"Something other than the API of {name.replace('The ', 'the ')} answered{because}",
                "Check the base URL, and whether a proxy, firewall or sign-in page is in the way.",
            )
        case "bad_request":
            return f"{name} could not use the request{because}", _remedy(said.lower())


def _in(variable: str) -> str:
    """Where a setting is changed, on the page or on a laptop."""
    return "in Settings" if sys.platform == "emscripten" else f"in {variable}"


def _no_such_model(p: Provider, name: str, model: str, the_model: str) -> tuple[str, str]:
    if p is LOCAL:
        fetch = f"Download it (with Ollama: ollama pull {model or 'NAME'})"
        another = f"or name another {_in(p.model_variable)}"
        return f"{name} does not have {the_model}.", f"{fetch}, {another}."
    message = f"{name} does not have {the_model}, or this key may not use it."
    if last_day := p.last_day_of(model):
        message = f"{name} does not serve {the_model}, whose last day is {last_day}."
    example = f", such as {p.default_model}" if model != p.default_model else ""
    return message, f"Name a current model{example}, in the code or {_in(p.model_variable)}."


_REMEDIES = {
    "reasoning_effort": "Models differ on reasoning_effort. Pass **settings.extra from "
    "openai_settings(), or use Agent, and the right value is sent.",
    "thought_signature": "Send the model's message back whole: a rebuilt one loses its signature.",
    "max_completion_tokens": "Use max_completion_tokens in place of max_tokens.",
    "temperature|top_p|'stop'": "This model does not take that parameter. Leave it out.",
    "tool_call_id|tool_result|no tool (output|call)": "Append the model's message, then one result "
    "for each of its tool calls with that call's id, before the next request.",
    "thinking|type 'reasoning'": "Send the model's replies back whole and in order, and leave "
    "earlier messages as they were.",
    "workspace": _WORKSPACE,
    "location is not supported": "This provider does not serve your region. Choose another.",
}


def _remedy(said: str) -> str:
    found = (remedy for cue, remedy in _REMEDIES.items() if re.search(cue, said))
    return next(found, "Correct the request and send it again.")
