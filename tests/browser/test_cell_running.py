"""What a cell shows while a program runs and after it ends."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations, save_data
from tests.browser.driver import playground, without_jspi
from tests.browser.mock_provider import MockProvider


def test_output_is_text_and_the_value_stands_apart(cell):
    cell.set_code("""
        import sys
        print("<img src=x> \\x1b[1mbold\\x1b[0m")
        print("10%\\r100%")
        print("careful", file=sys.stderr)
        6 * 7
    """)
    state = cell.button("Run").evaluate("run => (run.click(), run.closest('.cell').dataset.state)")
    assert state == "running"
    assert cell.finish().startswith("<img src=x> bold\n100%\ncareful\n")
    expect(cell.output.locator("img")).to_have_count(0)
    expect(cell.output.locator(".cell-stderr")).to_have_text("careful")
    expect(cell.output.get_by_test_id("value").locator("pre")).to_have_text("42")
    expect(cell.locator.get_by_role("status")).to_contain_text(
        re.compile("Finished.*Value: 42", re.S)
    )

    cell.set_code("import sys; sys.exit(3)")
    cell.page.keyboard.press("ControlOrMeta+Enter")
    cell.finish("error")
    expect(cell.locator.get_by_role("status")).to_have_text("Exited with code 3.")
    expect(cell.editor.locator(".cm-line")).to_have_count(1)


def test_input_follows_its_prompt_and_a_failure_is_explained(cell):
    cell.start("""
        print("Hello,", input("Name? "))
        input("More? ")
    """)
    cell.expect_state("waiting")
    expect(cell.output.get_by_role("textbox", name="Name?")).to_be_focused()
    assert axe_violations(cell.page) == []
    cell.page.keyboard.type("Zoë\n")
    expect(cell.output.get_by_role("textbox", name="More?")).to_be_focused()
    cell.page.keyboard.press("Control+d")

    output = cell.finish("error")
    assert output.startswith("Name? Zoë\nHello, Zoë\nMore?")
    assert "EOFError" in output
    assert "most recent call last" not in output
    cell.output.get_by_text("Full traceback").click()
    assert "most recent call last" in cell.output.inner_text()
    assert axe_violations(cell.page) == []


def test_answers_are_typed_beforehand_where_python_cannot_wait(page, site_url):
    without_jspi(page.context)
    cell = playground(page, site_url)
    cell.set_code("print(int(input()) + int(input()))")
    cell.locator.get_by_label("Answers for input()").fill("40\n2\n")
    assert cell.run().split() == ["40", "2", "42"]


@pytest.mark.slow
def test_endless_printing_is_bounded_and_can_be_stopped(cell):
    cell.start("""
        print("the start")
        while True:
            print("and again")
    """)
    expect(cell.output).to_contain_text("left out")
    cell.button("Stop").click()
    output = cell.finish("stopped")
    assert output.startswith("the start")
    assert len(output) < 250_000


@pytest.mark.slow
def test_a_failed_load_offers_retry(context, page, site_url):
    save_data(context)
    cell = playground(page, site_url)
    cell.set_code("print('back')")
    context.set_offline(True)
    assert "Python did not load" in cell.run(state="error")
    context.set_offline(False)
    cell.button("Retry").click()
    assert cell.finish() == "back\n"


@pytest.mark.slow
def test_another_host_waits_for_the_learner(context, cell):
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    cell.start("import requests; print(requests.get('https://data.invalid/rows').status_code)")
    cell.expect_state("waiting")
    expect(cell.output).to_contain_text("GET https://data.invalid/rows")
    cell.button("Deny").click()
    cell.finish("error")
    assert mock.seen == []

    cell.start()
    cell.button("Allow").click()
    assert cell.finish() == "200\n"
