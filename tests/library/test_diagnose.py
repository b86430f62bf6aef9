"""Each provider's errors are told apart, and only those that can pass are retried."""

import json
import sys

import pytest
from py_agent.failures import diagnose


def error(message="", **fields):
    return {"error": {"message": message, **fields}}


def gemini_429(message, quota):
    details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": "28s"}]
    return [error(f"Check your plan and billing. {message}", code=429, details=details)]


CASES = [
    ("openai", 429, error(code="rate_limit_exceeded"), "rate_limit"),
    ("openai", 429, error(code="slow_down"), "rate_limit"),
    ("openai", 429, error("Limit reached on requests per day (RPD)"), "daily_limit"),
    ("openai", 429, error(type="insufficient_quota"), "no_credit"),
    ("openai", 429, error(code="credit_balance_exhausted"), "no_credit"),
    ("openai", 429, error(code="billing_not_active"), "no_credit"),
    ("openai", 429, error(code="project_spend_limit_exceeded"), "no_credit"),
    ("openai", 429, error(code="organization_usage_limit_exceeded"), "no_credit"),
    ("openai", 503, error(code="server_is_overloaded"), "server_error"),
    ("openai", 400, error(code="model_not_found"), "unknown_model"),
    ("openai", 400, error(code="context_length_exceeded"), "context_too_long"),
    ("openai", 400, error("Function tools with reasoning_effort are not supported"), "bad_request"),
    ("openai", 403, error("Country not supported"), "refused"),
    ("openai", 200, error(code="rate_limit_exceeded"), "rate_limit"),
    (
        "anthropic",
        401,
        error("CORS requests are not allowed for this Organization"),
        "browser_forbidden",
    ),
    ("anthropic", 402, error(type="billing_error"), "no_credit"),
    ("anthropic", 400, error("Your credit balance is too low"), "no_credit"),
    ("anthropic", 400, error("You have reached your specified API usage limits"), "no_credit"),
    ("anthropic", 429, error(details={"error_code": "enforced_spend_limit_reached"}), "no_credit"),
    ("anthropic", 404, error("model: claude-3-5-haiku", type="not_found_error"), "unknown_model"),
    ("anthropic", 413, error(type="request_too_large"), "context_too_long"),
    ("anthropic", 529, error(type="overloaded_error"), "server_error"),
    ("anthropic", 200, error(type="overloaded_error"), "server_error"),
    ("gemini", 400, [error("Please pass a valid API key", code=400)], "bad_key"),
    ("gemini", 401, error(status="UNAUTHENTICATED"), "bad_key"),
    ("gemini", 429, gemini_429("limit: 15", "RequestsPerMinute"), "rate_limit"),
    ("gemini", 429, gemini_429("limit: 20", "RequestsPerDayPerProject"), "daily_limit"),
    ("gemini", 429, gemini_429("limit: 0, model: x", "RequestsPerMinute"), "no_credit"),
    ("gemini", 402, error(), "no_credit"),
    ("gemini", 429, [error("Your project has exceeded its monthly spending cap")], "no_credit"),
    ("openrouter", 404, error("No endpoints available matching your data policy"), "refused"),
    ("openrouter", 402, error("Needs more credits, or fewer max_tokens"), "no_credit"),
    ("openrouter", 429, error("Rate limit exceeded: free-models-per-day"), "daily_limit"),
    ("local", 404, error("model 'qwen3' not found"), "unknown_model"),
    ("local", 400, {"error": "gemma does not support tools"}, "unsupported"),
    ("local", 404, "404 page not found", "unreachable"),
    ("openai", 502, "<html>Bad gateway</html>", "server_error"),
    ("openai", 401, "<!DOCTYPE html><p>Sign in to the proxy", "unreachable"),
    ("openai", 200, "<html>Welcome to the hotel</html>", "unreachable"),
]


@pytest.mark.parametrize(("provider", "status", "body", "kind"), CASES)
def test_kind(provider, status, body, kind):
    raw = (body if isinstance(body, str) else json.dumps(body)).encode()
    failure = diagnose(provider, status, {}, raw, "some-model")
    assert failure.kind == kind
    assert failure.retry == (kind in ("rate_limit", "server_error"))
    assert failure.message.endswith(".") and failure.next.endswith(".")
    assert "<" not in failure.message


@pytest.mark.parametrize(
    ("headers", "body", "wait"),
    [
        ({"Retry-After": "7"}, error(), 7),
        ({"retry-after-ms": "500", "retry-after": "1"}, error(), 0.5),
        ({"retry-after": "nan"}, error(), None),
        ({}, gemini_429("", "PerMinute"), 28),
        ({}, error("Please try again in 250ms."), 0.25),
    ],
)
def test_wait(headers, body, wait):
    assert diagnose("openai", 429, headers, body).wait == wait


def test_openrouters_402_passes_if_it_names_a_wait():
    assert diagnose("openrouter", 402, {"retry-after": "3"}, error()).retry


@pytest.mark.parametrize("key", ["sk-proj-secret123", "AQ.secret123", "AIzasecret123"])
def test_no_key_is_echoed(key):
    assert "secret" not in repr(diagnose("openai", 400, {}, error(f"Bad:\n{key}"), model=key))


def test_a_retired_model_is_named_with_a_current_one():
    failure = diagnose("anthropic", 404, {}, error("model: x"), "claude-3-5-haiku-20241022")
    assert "2026-02-19" in failure.message
    assert "claude-haiku-5-5" in failure.next


def test_a_server_that_may_have_got_no_key_is_not_said_to_have_got_a_wrong_one():
    assert "asks for an API key" in diagnose("local", 401, {}, error("Unauthorized")).message


def test_openrouter_is_quoted_with_the_cause_that_it_passes_on():
    body = error("Provider returned error", metadata={"raw": "Images are not supported"})
    assert "Images are not supported" in diagnose("openrouter", 400, {}, body).message


def test_the_next_step_suits_where_the_program_runs(monkeypatch):
    assert "GEMINI_API_KEY" in diagnose("gemini", 401, {}, "").next
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert "in Settings" in diagnose("gemini", 401, {}, "").next
