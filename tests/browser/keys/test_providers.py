"""Plain SDK programs on each provider, and what the learner is told when a provider fails them."""

import threading

import pytest
from playwright.sync_api import expect
from py_agent.providers import ANTHROPIC, GEMINI, OPENAI, OPENROUTER

from tests.browser.mock_provider import (
    NO_ANSWER,
    UNREADABLE,
    Answer,
    MockProvider,
    json_answer,
    stopped_server,
    store,
    use_server,
)

HOSTED = [GEMINI, OPENAI, ANTHROPIC, OPENROUTER]
KEYS = {f"{provider.id}_api_key": f"secret-of-{provider.id}" for provider in HOSTED}

HELLO = """
    import os
    model = os.environ[os.environ["PY_AGENT_PROVIDER"].upper() + "_MODEL"]
    hello = dict(model=model, messages=[{"role": "user", "content": "Hi"}])
"""
WITH_OPENAI = f"""{HELLO}
    from openai import OpenAI
    print(OpenAI().chat.completions.create(**hello).choices[0].message.role)
"""
WITH_ANTHROPIC = f"""{HELLO}
    from anthropic import Anthropic
    print(Anthropic().messages.create(max_tokens=99, **hello).role)
"""


@pytest.mark.parametrize(
    ("code", "format", "endpoint"),
    [(WITH_OPENAI, "chat", "chat/completions"), (WITH_ANTHROPIC, "messages", "messages")],
    ids=["openai", "anthropic"],
)
def test_a_plain_client_runs_on_each_provider_that_speaks_its_format(
    internet, cell, code, format, endpoint
):
    cell.set_code(code)
    for provider in HOSTED:
        store(cell.page, py_agent_provider=provider.id, **KEYS)
        if format not in provider.formats:
            expect(cell.locator).to_contain_text(f"which {provider.name} does not speak")
            expect(cell.button("Use the practice model this time")).to_be_visible()
            continue
        internet.seen.clear()
        assert cell.run().strip() == "assistant"
        [request] = internet.seen
        assert request.url == f"{provider.base_url}/{endpoint}"
        assert (request.key, request.json["model"]) == (
            f"secret-of-{provider.id}",
            provider.default_model,
        )
        assert provider.browser_headers.items() <= request.headers.items()


def test_a_server_that_allows_two_headers_streams_its_reply(cell, server):
    shown = threading.Event()

    def chunk(text):
        return b'data: {"choices": [{"index": 0, "delta": {"content": "%s"}}]}\n\n' % text

    def chunks():
        yield chunk(b"early words")
        shown.wait(60)
        yield chunk(b"late ones") + b"data: [DONE]\n\n"

    server.rule = lambda request: (
        request.json.get("stream") and Answer(200, {"content-type": "text/event-stream"}, chunks())
    )
    use_server(cell.page, f"{server.origin}/v1", "secret-of-local")
    cell.start(f"""{WITH_OPENAI}
    for chunk in OpenAI().chat.completions.create(**hello, stream=True):
        print(chunk.choices[0].delta.content)
    """)
    expect(cell.output).to_contain_text("early words")
    shown.set()
    assert cell.finish().split("\n")[:3] == ["assistant", "early words", "late ones"]


def error(status, **fields):
    return json_answer(status, {"error": {"message": "Refused.", **fields}})


def gemini_limit(quota, delay="1s"):
    rpc = "type.googleapis.com/google.rpc."
    details = [
        {"@type": f"{rpc}QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": f"{rpc}RetryInfo", "retryDelay": delay},
    ]
    body = {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": "Check your billing."}
    return json_answer(429, [{"error": {**body, "details": details}}])


def problems(cell):
    return " ".join(cell.locator.get_by_test_id("problem").all_inner_texts())


BAD_KEY = error(401, type="invalid_request_error", code="invalid_api_key")
NO_BROWSERS = "CORS requests are not allowed for this Organization because of its settings."
REFUSALS = [
    (OPENAI, BAD_KEY, "did not accept", "Open Settings"),
    (OPENAI, UNREADABLE, "did not accept", "Open Settings"),
    (
        OPENAI,
        error(429, type="insufficient_quota"),
        "no credit",
        "Use the practice model this time",
    ),
    (OPENAI, error(404, code="model_not_found"), OPENAI.default_model, "Choose a current model"),
    (GEMINI, gemini_limit("RequestsPerDay"), "today's limit", "Use the practice model this time"),
    (
        ANTHROPIC,
        error(401, type="authentication_error", message=NO_BROWSERS),
        "from a web page",
        "Open Settings",
    ),
]


def test_each_refusal_is_explained_and_not_retried(internet, cell):
    cell.set_code(WITH_OPENAI)
    internet.rule = lambda request: request.method == "GET" and BAD_KEY
    for provider, answer, cause, remedy in REFUSALS:
        store(cell.page, py_agent_provider=provider.id, **KEYS)
        internet.seen.clear()
        internet.queue.append(answer)
        cell.run(state="error")
        assert cause in problems(cell)
        expect(cell.button(remedy)).to_be_visible()
        assert len(internet.posts) == 1


def test_a_per_minute_limit_is_waited_out_with_a_countdown(internet, cell):
    store(cell.page, py_agent_provider="gemini", **KEYS)
    internet.queue.append(gemini_limit("RequestsPerMinute", "3s"))
    cell.start(WITH_OPENAI)
    expect(cell.locator.get_by_role("timer")).to_contain_text("Trying again in")
    assert cell.finish().strip() == "assistant"
    assert (len(internet.posts), problems(cell)) == (2, "")


def test_a_local_server_that_is_down_or_lacks_cors_is_explained(cell):
    cell.set_code(WITH_OPENAI.replace("OpenAI()", "OpenAI(max_retries=0)"))
    with MockProvider().on_loopback(allowed_headers=None) as closed, stopped_server() as down:
        for origin, words in [(closed, "OLLAMA_ORIGINS=http://127.0.0.1"), (down, "not running")]:
            use_server(cell.page, f"{origin}/v1")
            cell.run(state="error")
            assert words in problems(cell)


def test_going_offline_is_explained(internet, cell):
    store(cell.page, py_agent_provider="openai", **KEYS)
    internet.rule = lambda request: NO_ANSWER
    cell.start(WITH_OPENAI.replace("print(", "input('Ready?'); print("))
    cell.expect_state("waiting")
    cell.page.context.set_offline(True)
    cell.page.keyboard.press("Enter")
    cell.finish("error")
    assert problems(cell).count("This device is offline") == 1
