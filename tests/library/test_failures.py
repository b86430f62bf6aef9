import json
import pickle
import re
import socket
import traceback

import pytest
from py_agent import BadReply, LimitReached, ProviderError, track_usage, wire
from py_agent.failures import diagnose
from py_agent.models.retries import countdown
from py_agent.prices import price

from tests.library.server import KEY, Cut, Raw, calls, says


def ping():
    return "pong"


def pings(count, **options):
    return [calls(("ping", {}), **options) for _ in range(count)]


def failure(agent, kind=ProviderError):
    with pytest.raises(kind) as caught:
        agent.run("Go")
    return caught.value


@pytest.mark.parametrize("limit", ["max_iterations", "max_total_tokens", "max_cost"])
def test_a_limit_ends_the_run_and_keeps_its_steps(provider, limit):
    agent = provider.agent(says("Hello."), *pings(2), says("Done."), tools=[ping])
    step = agent.run("Hi").usage
    values = {"max_iterations": 2, "max_total_tokens": 200, "max_cost": 1.5 * step.cost}
    setattr(agent, limit, values[limit])
    error = failure(agent, LimitReached)
    assert error.kind == limit
    assert error.kind in str(error)
    assert [step.tool_results[0].content for step in error.steps] == ["pong", "pong"]
    assert error.usage.requests == 2
    assert agent.run("Go on").output == "Done."
    assert provider.results == ["pong", "pong"]


def test_a_called_agent_is_held_to_its_callers_limit(chat):
    inner = chat.agent(name="inner", tools=[ping])
    outer = chat.agent(calls(("inner", {"task": "Go"})), *pings(5), tools=[inner])
    outer.max_total_tokens = 300
    assert failure(outer, LimitReached).usage.requests == len(chat.bodies) == 3


@pytest.mark.parametrize(("outer", "inner"), [(300, 10_000), (10_000, 200)])
def test_a_called_agent_keeps_to_the_lower_of_two_limits(chat, outer, inner):
    called = chat.agent(name="inner", tools=[ping], max_total_tokens=inner)
    replies = calls(("inner", {"task": "Go"})), *pings(2), says("Done.")
    agent = chat.agent(*replies, tools=[called], max_total_tokens=outer, max_iterations=1)
    assert failure(agent, LimitReached).usage.requests == 3


def test_a_limit_that_cannot_be_kept_is_not_ignored(chat):
    assert "unknown" in str(failure(chat.agent(model="local:tiny", max_cost=1), LimitReached))
    assert chat.bodies == []
    uncounted = wire.write_reply("chat", pings(1)[0], {"model": "m"}) | {"usage": None}
    agent = chat.agent(Raw(200, uncounted), tools=[ping], max_total_tokens=1000)
    error = failure(agent, LimitReached)
    assert "does not count tokens" in str(error)
    assert str(error.usage) == "1 request, tokens unknown, cost unknown"


def test_prices():
    million = wire.Usage(1_000_000, 1_000_000)
    assert price("gemini", "models/gemini-3.5-flash-lite", million) == pytest.approx(2.80)
    assert price("openrouter", "any/model", wire.Usage(5, 5, cost=0.25)) == 0.25
    assert price("practice", "gpt-6-luna", million) == 0
    assert price("openai", "no-such-model", million) is None
    assert price("local", "gpt-6-luna", million) is None
    cached = price("openai", "gpt-6-luna", wire.Usage(1000, 0, cache_read_tokens=900))
    assert 0 < cached < price("openai", "gpt-6-luna", wire.Usage(1000, 0))


def test_usage_is_totalled_over_runs_and_failures(chat, run):
    agent = chat.agent(says("One."), *pings(1), says("Three."), tools=[ping], max_iterations=1)
    with track_usage() as outer:
        first = run(agent, "One")
        with track_usage() as inner, pytest.raises(LimitReached):
            run(agent, "Two")
    run(agent, "Three")
    assert (outer.requests, inner.requests) == (2, 1)
    assert outer.total_tokens == first.usage.total_tokens + inner.total_tokens
    assert str(outer) == "2 requests, 220 tokens (200 in, 20 out), $0.000110"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (says("The answer is", stop="truncated"), "truncated"),
        (calls(("ping", {}), stop="truncated"), "truncated"),
        (says("No.", stop="refused"), "refused"),
        (says(""), "empty"),
        (says(" \n"), "empty"),
    ],
)
def test_what_is_no_answer_is_never_passed_off_as_one(provider, reply, kind):
    agent = provider.agent(reply, says("Fine."), tools=[ping])
    error = failure(agent, BadReply)
    assert (error.kind, len(error.steps), error.steps[0].tool_results) == (kind, 1, ())
    assert agent.chat_history == []
    assert agent.run("Again").output == "Fine."


def test_a_refusal_gives_the_models_words(chat):
    error = failure(chat.agent(says("Not that.", stop="refused")), BadReply)
    assert error.detail == "Not that." and str(error).endswith("Not that.")


def test_a_provider_error_is_clear_keeps_the_steps_and_hides_the_key(provider, run):
    agent = provider.agent(*pings(1), provider.error(401, f"Wrong key: {KEY}"), tools=[ping])
    with pytest.raises(ProviderError) as caught:
        run(agent, "Go")
    error = caught.value
    assert (error.kind, len(error.steps), len(provider.bodies)) == ("bad_key", 1, 2)
    assert error.__context__ is None or error.__suppress_context__
    assert KEY not in "".join(traceback.format_exception(error)) + error.detail
    assert pickle.loads(pickle.dumps(error)).steps[0].tool_results == error.steps[0].tool_results


def test_passing_faults_are_waited_out(provider, waits, caplog):
    limited = provider.error(429, "Slow down", "rate_limit_exceeded", retry_after="7")
    agent = provider.agent(limited, provider.error(503, "Busy"), Raw(None), says("Here."))
    assert agent.run("Go").output == "Here."
    assert waits == [7, 2, 4]
    assert caplog.messages[0].endswith("rate limit. Trying again in 7 s.")


def test_every_caller_retries(chat, run):
    agent = chat.agent(chat.error(500, "Oops", retry_after="0"), says("Here."))
    assert run(agent, "Go").output == "Here."


@pytest.mark.parametrize(
    ("status", "asked", "expected"),
    [
        (429, {}, [5, 20, 40, None]),
        (429, {"retry-after": "119.5"}, [120, 120, 120, None]),
        (429, {"retry-after": "121"}, [None] * 4),
        (503, {}, [None] * 4),
    ],
)
def test_the_page_and_a_live_check_sit_out_only_a_rate_limit(status, asked, expected):
    refusal = diagnose("openai", status, asked, "Slow down")
    assert [countdown(refusal, attempt) for attempt in range(4)] == expected


def test_retries_end(provider, waits):
    error = failure(provider.agent(*[provider.error(500, "Oops")] * 5))
    assert (error.kind, len(provider.bodies)) == ("server_error", 4)


DAILY = {
    "code": 429,
    "message": "You exceeded your current quota.",
    "status": "RESOURCE_EXHAUSTED",
    "details": [{"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}]}],
}


@pytest.mark.parametrize(
    ("format", "refusal", "kind"),
    [
        ("responses", lambda p: p.error(429, "No quota", "insufficient_quota"), "no_credit"),
        ("messages", lambda p: p.error(402, "No credit"), "no_credit"),
        ("chat", lambda p: Raw(429, [{"error": DAILY}]), "daily_limit"),
        ("responses", lambda p: p.error(404, "No model", "model_not_found"), "unknown_model"),
        ("messages", lambda p: p.error(429, "Slow down", x_should_retry="false"), "rate_limit"),
        ("messages", lambda p: p.error(429, "Slow down", retry_after="3600"), "rate_limit"),
    ],
)
def test_what_waiting_cannot_fix_is_not_retried(speaking, waits, format, refusal, kind):
    provider = speaking(format)
    assert failure(provider.agent(refusal(provider), says("Unreached"))).kind == kind
    assert (len(provider.bodies), waits) == (1, [])


def test_an_error_inside_a_stream(chat):
    event = json.dumps({"error": {"code": 402, "message": "Insufficient credits"}})
    agent = chat.agent(Raw(200, f"data: {event}\n\n".encode()), model="openrouter")
    with pytest.raises(ProviderError) as caught:
        list(agent.stream("Go"))
    assert caught.value.kind == "no_credit"


def test_a_stream_that_breaks_off_is_neither_an_answer_nor_shown_twice(provider, waits):
    agent = provider.agent(Cut(says("One two three four five six seven.")), says("Unreached"))
    pieces = []
    with pytest.raises(ProviderError, match="broke off"):
        pieces.extend(agent.stream("Count"))
    assert pieces[0].startswith("One")
    assert (len(provider.bodies), agent.chat_history) == (1, [])


def test_a_page_that_is_no_reply(provider, waits):
    error = failure(provider.agent(*[Raw(200, b"<html>Sign in to the Wi-Fi</html>")] * 4))
    assert (error.kind, waits) == ("server_error", [1, 2, 4])
    assert re.search("^[A-Z].* sent no usable reply. .*web page.*base URL", str(error))


def test_a_server_that_is_down_or_silent(chat):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        agent = chat.agent(model="local:tiny", timeout=0.05)
        agent.base_url = f"http://127.0.0.1:{ours.getsockname()[1]}"
        assert failure(agent).kind == "unreachable"
        ours.listen()
        assert "did not answer in 0.05 seconds" in str(failure(agent))
