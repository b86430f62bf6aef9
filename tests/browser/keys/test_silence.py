"""A server that hangs. The page's clock is moved on, so no test waits for it."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.driver import playground
from tests.browser.keys.test_settings import HELLO, Settings
from tests.browser.mock_provider import use_server

ADVICE = "has sent nothing for 30 seconds. A local model can take minutes to load."


class Hang:
    """Holds the server's replies to one method until it is released."""

    def __init__(self, page, server):
        self.page, self.method = page, "POST"
        self.began, self.released = threading.Event(), threading.Event()
        server.rule = self.hold

    def hold(self, request):
        if request.method == self.method:
            self.began.set()
            self.released.wait()

    def last(self, seconds):
        assert self.began.wait(120)
        self.page.clock.fast_forward(seconds * 1000)


@pytest.fixture
def cell(page, site_url, server):
    page.clock.install()
    opened = playground(page, site_url)
    use_server(page, f"{server.origin}/v1")
    return opened


@pytest.fixture
def hang(page, server):
    held = Hang(page, server)
    yield held
    held.released.set()


def test_a_run_gets_advice_and_a_reply_that_takes_minutes_still_arrives(cell, server, hang):
    cell.start(HELLO)
    hang.last(30)
    expect(cell.output.get_by_role("alert")).to_contain_text(ADVICE)
    hang.last(120)
    hang.released.set()
    assert "sent nothing" not in cell.finish()
    assert len(server.posts) == 1


def test_the_advice_goes_when_the_reply_comes(cell, hang):
    cell.start(f"{HELLO}    input()")
    hang.last(30)
    expect(cell.output).to_contain_text(ADVICE)
    hang.released.set()
    cell.expect_state("waiting")
    expect(cell.output).not_to_contain_text(ADVICE)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_check_gives_advice_and_then_gives_up(cell, hang, method):
    settings = Settings(cell.page, "Local server")
    expect(settings.model).to_contain_text("mock-large")
    hang.method = method
    settings.press("Check")
    hang.last(30)
    expect(settings.result).to_contain_text("Still checking. 127.0.0.1")
    expect(settings.result).to_contain_text(ADVICE)
    hang.last(30)
    expect(settings.result).to_contain_text("sent nothing for 60 seconds")
