"""What made each practice reply, and the two ways on when nothing did."""

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations
from tests.browser.driver import cells
from tests.browser.mock_provider import MockProvider, store

PROGRAM = '''
    from py_agent import Agent

    def get_weather(city: str) -> str:
        """Get the weather in a city."""
        return f"Sunny in {city}"

    print(Agent(tools=[get_weather]).run("What is the weather in the capital of France?"))
'''


def test_a_learner_can_be_the_model_or_use_a_real_one(context, cell):
    assert "no rule for this" in cell.run(PROGRAM)
    rules = cell.locator.get_by_test_id("trace-rule")
    expect(rules).to_have_text(["No rule fitted"])
    cell.button("Be the model yourself").click()
    panel = cell.locator.get_by_test_id("fork")
    expect(panel.get_by_label("The model's text")).to_have_value("")
    cell.button("Call get_weather").click()
    panel.get_by_label("city").fill("Paris")
    assert axe_violations(cell.page) == []
    cell.button("Fork from here").click()
    expect(cell.output).to_contain_text("get_weather(Paris) returned: Sunny", timeout=60_000)
    cell.finish()
    expect(cell.locator.get_by_test_id("no-rule")).to_contain_text("no rule for step 2")

    expect(cell.button("Run on a real model")).to_be_visible()
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    store(cell.page, py_agent_provider="gemini", gemini_api_key="a-key-for-these-tests")
    cell.button("Run again with Gemini").click()
    expect(cell.locator.get_by_test_id("no-rule")).to_have_count(0)
    cell.finish()
    assert len(mock.posts) == 1
    expect(rules).to_have_count(0)


@pytest.mark.slow
def test_the_trace_shows_the_script_line_and_a_fork_leaves_the_script(page, site_url):
    page.goto(f"{site_url}lessons/first-tool/")
    cell = cells(page)[0]
    cell.run()
    rule = cell.locator.get_by_test_id("trace-rule").last
    expect(rule).to_contain_text("From weather_agent.practice.toml, line")
    rule.locator("summary").click()
    expect(rule.locator("mark")).to_contain_text('say = "In {city} it is {result}."')
    assert axe_violations(page) == []

    cell.button("Fork at step 1").click()
    cell.locator.get_by_test_id("fork").get_by_label("city").fill("Cairo")
    cell.button("Fork from here").click()
    expect(cell.output).to_contain_text("get_weather(Cairo) returned", timeout=60_000)
    assert "Oslo" not in cell.finish()
