"""The Settings dialog, worked as a learner would."""

import re

import pytest
from playwright.sync_api import expect
from py_agent.providers import GEMINI

from tests.browser.cell_tools import axe_violations
from tests.browser.driver import playground
from tests.browser.mock_provider import Answer, json_answer, store, use_server

KEY = "AQ.Ab8-0123456789abcdefghij"
HELLO = """
    import os
    from openai import OpenAI
    model = os.environ[os.environ["PY_AGENT_PROVIDER"].upper() + "_MODEL"]
    OpenAI().chat.completions.create(model=model, messages=[{"role": "user", "content": "Hi"}])
"""


class Settings:
    def __init__(self, page, provider):
        page.locator("[data-open-settings]").click()
        self.dialog = page.get_by_role("dialog", name="Settings")
        self.key = self.dialog.get_by_label("API key")
        self.url = self.dialog.get_by_label("Base URL")
        self.model = self.dialog.get_by_role("combobox", name="Model")
        self.result = self.dialog.get_by_role("status")
        self.show(provider)

    def show(self, provider):
        self.dialog.get_by_role("radio", name=provider).check()

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()


def header(page):
    return page.locator("[data-provider-label]")


def item(page, name, area="localStorage"):
    return page.evaluate(f"name => {area}.getItem(name)", name)


def test_a_beginner_adds_a_key_picks_a_model_runs_and_removes_it(internet, cell, site_url):
    page, other_tab = cell.page, cell.page.context.new_page()
    other_tab.goto(f"{site_url}playground/")
    internet.models = [f"models/{m}" for m in ("gemini-9", "gemini-embedding-2", "gemini-2.5-pro")]
    expect(header(page)).to_have_text("Practice model")

    settings = Settings(page, "Gemini")
    expect(settings.dialog.get_by_role("link", name="Get a key")).to_have_attribute(
        "href", GEMINI.key_url
    )
    expect(settings.key).to_have_attribute("type", "password")
    settings.press("Use Gemini")
    expect(settings.dialog).to_contain_text("Paste a key first.")
    expect(header(page)).to_have_text("Practice model")
    settings.key.fill(f' export GEMINI_API_KEY="{KEY}"\u200b')
    settings.key.press("Enter")
    expect(settings.result).to_contain_text(f"It works: {GEMINI.default_model} answered")
    assert (item(page, "gemini_api_key"), item(page, "py_agent_provider")) == (KEY, "gemini")
    expect(header(other_tab)).to_have_text("Gemini")
    assert KEY not in page.content()

    offered = [f"{GEMINI.default_model} (low-cost default)", "Type a model's id…", "gemini-9"]
    expect(settings.model.locator("option")).to_have_text(offered)
    settings.model.select_option("gemini-9")
    expect(settings.result).to_be_empty()
    settings.press("Done")
    expect(page.locator("[data-open-settings]")).to_be_focused()
    cell.run(HELLO)
    assert (internet.posts[-1].json["model"], internet.posts[-1].key) == ("gemini-9", KEY)

    Settings(other_tab, "Gemini").press("Remove")
    expect(header(page)).to_have_text("Gemini: no key")
    expect(cell.locator).to_contain_text("it has no key yet")
    assert item(page, "gemini_api_key") is None


def test_the_check_finds_a_bad_key_and_a_bad_model(internet, cell):
    refusal = json_answer(401, {"error": {"message": "No such user", "code": 401}})
    internet.rule = lambda request: request.path.endswith("/key") and refusal
    settings = Settings(cell.page, "OpenRouter")
    settings.key.fill("a-key-with-a-new-prefix")
    expect(settings.dialog).to_contain_text("You can still save it")
    settings.press("Save and check")
    expect(settings.result).to_contain_text("did not accept")
    expect(header(cell.page)).to_have_text("Practice model")

    settings.show("OpenAI")
    settings.key.fill("sk-0123456789")
    settings.model.select_option(label="Type a model's id…")
    settings.dialog.get_by_label("Model id").fill(' "gpt-none" ')
    internet.queue.append(json_answer(404, {"error": {"code": "model_not_found", "message": "No"}}))
    settings.press("Save and check")
    expect(settings.result).to_contain_text("does not have the model gpt-none")


def test_a_pasted_key_is_neither_lost_nor_misplaced(internet, cell):
    page = cell.page
    settings = Settings(page, "OpenAI")
    settings.key.fill("sk-ant-...wxyz")
    settings.press("Save and use OpenAI")
    expect(settings.key).to_have_accessible_description(re.compile("shortened key"))
    expect(settings.key).to_be_focused()

    settings.key.fill("sk-ant-0123456789")
    settings.press("Move it to Anthropic")
    settings.dialog.get_by_label("this tab only").check()
    settings.show("Gemini")
    for _ in range(3):  # A page cannot cancel a repeated Escape.
        page.keyboard.press("Escape")
        expect(settings.dialog.get_by_role("alert")).to_contain_text("not saved yet")
    assert internet.seen == []
    settings.press("Save and use Anthropic")
    assert item(page, "anthropic_api_key", "sessionStorage") == "sk-ant-0123456789"
    assert "sk-ant" not in page.evaluate("JSON.stringify(localStorage)")

    settings.key.fill("sk-ant-another-one")
    settings.press("Close")
    settings.press("Discard")
    expect(settings.dialog).to_have_count(0)
    assert item(page, "anthropic_api_key", "sessionStorage") == "sk-ant-0123456789"


def test_the_check_passes_only_on_a_models_reply(cell, server):
    web_page = Answer(200, {"content-type": "text/html"}, [b"<html>Sign in</html>"])
    use_server(cell.page, f"{server.origin}/v1")
    settings = Settings(cell.page, "Local server")
    for method, answer, words in [
        ("POST", web_page, "Something other than the API"),
        ("POST", json_answer(200, {"error": {"message": "Out of memory"}}), "Out of memory"),
        ("POST", json_answer(200, {}), "Something other than the API"),
        ("GET", web_page, "not with a list of models"),
        ("GET", json_answer(401, {"error": "No"}), "Settings has none for this address"),
    ]:
        server.rule = lambda request, method=method, answer=answer: (
            request.method == method and answer
        )
        settings.press("Check")
        expect(settings.result).to_contain_text(words)

    settings.key.fill("a-wrong-key")
    settings.press("Save and check")
    expect(settings.result).to_contain_text("did not accept the saved API key")


def test_a_local_server_gives_its_model_and_keeps_its_key(cell, server, elsewhere):
    server.models = ["nomic-embed-text", "qwen:4b", "llama:1b"]
    settings = Settings(cell.page, "Local server")
    settings.url.fill(server.origin.removeprefix("http://") + "/")
    settings.key.fill("key-of-the-first-server")
    settings.press("Save and use the local server")
    expect(settings.result).to_contain_text("It works: qwen:4b answered")
    expect(settings.url).to_have_value(f"{server.origin}/v1")
    assert {request.key for request in server.seen} == {"key-of-the-first-server"}

    settings.url.fill(f"{elsewhere.origin}/v1/chat/completions")
    settings.press("Save and check")
    expect(settings.result).to_contain_text("It works: mock-large answered")
    assert [request.json["model"] for request in elsewhere.posts] == ["mock-large"]
    expect(settings.dialog).to_contain_text("is not sent to the new address")
    assert {request.key for request in elsewhere.seen} == {""}

    settings.press("Forget")
    assert "py_agent_settings" not in cell.page.evaluate("Object.keys(localStorage).join()")


def test_with_storage_blocked_a_key_lasts_for_the_page(internet, page, site_url):
    page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"]) {
          const get = () => { throw new DOMException("", "SecurityError"); };
          Object.defineProperty(window, area, { get });
        }"""
    )
    playground(page, site_url)
    settings = Settings(page, "Gemini")
    settings.key.fill(KEY)
    settings.press("Save and use Gemini")
    expect(settings.dialog).to_contain_text("only until you leave this page")
    expect(settings.result).to_contain_text("It works")
    expect(header(page)).to_have_text("Gemini")


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
def test_settings_is_accessible_and_fits(internet, cell, width, theme):
    page = cell.page
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=theme)
    store(page, openai_api_key="sk-0123456789")
    settings = Settings(page, "Practice model")
    for provider in ["Practice model", "Local server", "OpenAI"]:
        settings.show(provider)
        if provider == "OpenAI":
            settings.key.fill("sk-ant-0123456789")
        assert axe_violations(page, "dialog.settings") == []
        panel = settings.dialog.locator(".settings-panel")
        assert panel.evaluate("e => e.scrollWidth <= e.clientWidth && e.clientWidth <= innerWidth")
