"""Who answers a cell: what it says before a run, and what it offers after a problem."""

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import ASK, axe_violations, expect_code, save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import MockProvider, json_answer, store

KEY = "a-key-for-these-tests"


@pytest.fixture
def mock(context):
    provider = MockProvider(models=["gpt-6-luna", "gpt-6-sol"])
    provider.answer_for_the_internet(context)
    return provider


@pytest.fixture
def cell(context, page, site_url):
    save_data(context)
    return playground(page, site_url)


def refusal(status, code, headers=None):
    error = {"message": "Refused.", "type": "invalid_request_error", "code": code}
    return json_answer(status, {"error": error}, headers)


def test_the_model_is_shown_and_follows_settings_in_another_tab(context, cell, site_url):
    shown = cell.locator.get_by_test_id("cell-model")
    cell.set_code(ASK)
    other = playground(context.new_page(), site_url).page
    store(other, py_agent_provider="gemini")
    expect(shown).to_have_text("Gemini no key")
    expect(cell.locator).to_contain_text("Gemini is chosen, but it has no key")
    store(other, gemini_api_key=KEY)
    expect(shown).to_have_text("Gemini gemini-3.5-flash-lite")
    expect(cell.locator.locator(".cell-notice")).to_have_count(0)


def test_a_format_that_is_not_spoken_offers_others_for_one_run(cell, mock):
    store(cell.page, py_agent_provider="gemini", gemini_api_key=KEY, anthropic_api_key=KEY)
    cell.set_code("# client.responses.create()\nprint('Anthropic()')")
    expect(cell.locator.locator(".cell-notice")).to_have_count(0)
    cell.set_code("from openai import OpenAI\nOpenAI().responses.create(model='x', input='Hello')")
    expect(cell.locator).to_contain_text("Responses format, which Gemini does not speak")
    expect(cell.button("Use Anthropic this time")).to_have_count(0)
    assert axe_violations(cell.page) == []

    cell.button("Use the practice model this time").click()
    cell.finish()
    expect(cell.calls).to_contain_text("scripted")
    assert mock.seen == []
    assert cell.page.evaluate("localStorage.py_agent_provider") == "gemini"

    cell.set_code("import anthropic\nclient = anthropic.Anthropic()")
    expect(cell.button("Use Anthropic this time")).to_be_visible()


def test_a_retired_or_foreign_model_gets_an_edit_that_can_be_undone(cell):
    store(cell.page, py_agent_provider="openai", openai_api_key=KEY)
    for code, reason, mended in [
        ('f(model="gpt-4-0613")', "retired on 2026-10-23", 'f(model="gpt-6-luna")'),
        ("M = 'claude-3-5-haiku-20241022'", "retired", "M = 'gpt-6-luna'"),
        ('f(model="claude-haiku-5-5")', "not one of OpenAI's", 'f(model="gpt-6-luna")'),
        ('Agent(model="local:qwen3")', "not one of OpenAI's", 'Agent(model="openai:gpt-6-luna")'),
    ]:
        cell.page.clock.set_fixed_time("2027-01-02T12:00:00Z")
        cell.set_code(code)
        expect(cell.locator.locator(".cell-notice")).to_contain_text(reason)
        cell.button("Use gpt-6-luna").click()
        expect(cell.editor).to_have_text(mended)
        cell.button("Undo").click()
        expect(cell.editor).to_have_text(code)

    cell.set_code("""
        # model="gpt-4"
        f("data/rows.csv", "o3", "text-embedding-3-small", model="gpt-4o-mini")
    """)
    expect(cell.locator.get_by_test_id("cell-model")).to_have_text("OpenAI gpt-4o-mini")
    expect(cell.locator.locator(".cell-notice")).to_have_count(0)


def test_a_bad_key_leads_with_its_problem_and_opens_settings(cell, mock):
    store(cell.page, py_agent_provider="openai", openai_api_key=KEY)
    mock.queue.append(refusal(401, "invalid_api_key"))
    output = cell.run(ASK, state="error")
    assert output.index("key") < output.index("AuthenticationError")
    assert axe_violations(cell.page) == []

    cell.button("Open Settings").click()
    expect(cell.page.get_by_role("dialog")).to_be_visible()
    cell.page.keyboard.press("Escape")
    cell.button("Use the practice model this time").click()
    assert cell.finish() == "answered\n"
    assert len(mock.posts) == 1


def test_an_unknown_model_offers_the_chosen_and_the_current_ones(cell, mock):
    store(cell.page, py_agent_provider="openai", openai_api_key=KEY)
    mock.queue.append(refusal(404, "model_not_found"))
    cell.run(ASK.replace("settings.model", '"gpt-9-typo"'), state="error")
    expect(cell.button("Use gpt-6-luna")).to_be_visible()
    cell.button("Choose a current model").click()
    cell.locator.get_by_role("combobox").select_option("gpt-6-sol")
    cell.button("Use this model").click()
    expect_code(cell, 'model="gpt-6-sol"')


def test_a_limit_is_counted_down_and_a_long_run_asks(cell, mock):
    store(cell.page, py_agent_provider="openai", openai_api_key=KEY)
    wait = {"retry-after": "2", "access-control-expose-headers": "*"}
    mock.queue.append(refusal(429, "rate_limit_exceeded", wait))
    cell.start("""
        from openai import OpenAI
        client = OpenAI()
        while True:
            client.responses.create(model="gpt-6-luna", input="Hello")
    """)
    expect(cell.locator.get_by_role("timer")).to_contain_text("Trying again in")
    cell.expect_state("waiting")
    expect(cell.output).to_contain_text("25 model requests")
    cell.button("End here").click()
    cell.finish("error")
    assert len(mock.posts) == 25
