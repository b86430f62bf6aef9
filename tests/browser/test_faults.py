"""Each fault ends in a clear message, with the learner's code kept and a next run that works."""

import threading
from itertools import chain

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import expect_code
from tests.browser.driver import ENDED
from tests.browser.mock_provider import Answer, MockProvider, store, use_server

RAW = """
    from openai import OpenAI
    client = OpenAI(timeout=2, max_retries=0)
    ask = dict(model="m", messages=[{"role": "user", "content": "Hi"}], stream=True)
    for chunk in client.chat.completions.create(**ask):
        print(chunk.choices and chunk.choices[0].delta.content)
"""
WHOLE = """
    from openai import OpenAI
    ask = dict(model="m", messages=[{"role": "user", "content": "Hi"}])
    print(OpenAI(max_retries=0).chat.completions.create(**ask).choices[0].message.content)
"""
AGENT = """
    from py_agent import Agent
    from py_agent.models import retries
    retries.RETRIES = 0
    for event in Agent(timeout=2).stream("Hi"):
        print(event)
"""

EVENTS = {"content-type": "text/event-stream"}
START = b'data: {"choices": [{"index": 0, "delta": {"content": "Once upon"}}]}\n\n'
OVERLOADED = b'data: {"error": {"message": "The model is overloaded.", "code": 503}}\n\n'
SIGN_IN = b"<!doctype html><title>School Wi-Fi</title><h1>Sign in to continue</h1>"


def never():
    threading.Event().wait(30)


BAD_REPLIES = {
    "cut": (lambda: Answer(200, EVENTS | {"content-length": "9999"}, [START]), "closed before"),
    "ended early": (lambda: Answer(200, EVENTS, [START]), "broke off"),
    "error in a 200": (lambda: Answer(200, EVENTS, [START, OVERLOADED]), "overloaded"),
    "proxy's 200": (lambda: Answer(200, {"content-type": "text/html"}, [SIGN_IN]), "web page"),
    "proxy's 403": (
        lambda: Answer(403, {"content-type": "text/html"}, [SIGN_IN]),
        "sign-in page is",
    ),
    "no reply": (never, "2 seconds"),
}


@pytest.mark.parametrize("code", [RAW, AGENT], ids=["sdk", "agent"])
def test_a_bad_reply_is_explained(cell, server, code):
    use_server(cell.page, f"{server.origin}/v1")
    cell.set_code(code)
    for reply, words in BAD_REPLIES.values():
        server.rule = lambda request, reply=reply: reply()
        sent = len(server.posts)
        cell.start()
        expect(cell.locator.get_by_test_id("problem")).to_contain_text(words)
        cell.expect_state(ENDED)
        assert len(server.posts) == sent + 1
    server.rule = lambda request: None
    cell.run()
    expect(cell.locator.get_by_test_id("problem")).to_have_count(0)


def test_a_stream_that_the_program_leaves_is_no_fault(cell, server):
    server.rule = lambda request: Answer(200, EVENTS, chain([START], iter(never, 0)))
    use_server(cell.page, f"{server.origin}/v1")
    assert cell.run(f"{RAW}        break") == "Once upon\n"
    expect(cell.locator.get_by_test_id("problem")).to_have_count(0)


def test_run_pressed_twice_runs_once(cell, server):
    use_server(cell.page, f"{server.origin}/v1")
    cell.set_code(WHOLE)
    cell.button("Run").dblclick()
    cell.finish()
    assert len(server.posts) == 1


def test_leaving_in_mid_run_keeps_the_code_and_sends_no_more(cell, server, site_url):
    asked, left = threading.Event(), threading.Event()
    server.rule = lambda request: asked.set() or (left.wait(30) and None)
    use_server(cell.page, f"{server.origin}/v1")
    cell.start(WHOLE + WHOLE)
    expect(cell.calls).to_have_count(1)
    assert asked.wait(30)
    cell.page.goto(f"{site_url}finished/")
    left.set()
    cell.page.go_back()
    expect_code(cell, "max_retries")
    assert len(server.posts) == 1
    cell.run()
    assert len(server.posts) == 3


def test_a_key_removed_in_mid_run_is_not_used_again(context, cell):
    internet = MockProvider()
    internet.answer_for_the_internet(context)
    store(cell.page, py_agent_provider="openai", openai_api_key="a-key-for-these-tests")
    cell.start(f"{WHOLE}    input('Go on?'){WHOLE}")
    cell.expect_state("waiting")
    cell.page.evaluate("localStorage.removeItem('openai_api_key')")
    cell.page.keyboard.press("Enter")
    cell.finish("error")
    expect(cell.locator.get_by_test_id("problem")).to_contain_text("key")
    assert len(internet.posts) == 1
    store(cell.page, openai_api_key="another-key-for-these-tests")
    cell.run(WHOLE)
    assert internet.posts[-1].key == "another-key-for-these-tests"


def test_a_crashed_worker(cell):
    for crash in ("import os\nos.abort()", "import os\nos._exit(1)", "import js\njs.close()"):
        cell.run(crash, "error")
        expect(cell.locator).to_contain_text("Python stopped unexpectedly")
    assert cell.run("print('again')").strip() == "again"


def test_a_sandbox_that_the_browser_ends(cell):
    cell.start("input('Ready')")
    cell.expect_state("waiting")
    # The page hears as little of this as of the death of the frame's process.
    cell.page.evaluate("frames[0].document.querySelector('iframe').remove()")
    cell.finish("error")
    expect(cell.locator).to_contain_text("Python stopped unexpectedly")
    expect_code(cell, "Ready")
    assert cell.run("print('again')").strip() == "again"
