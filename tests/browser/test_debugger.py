"""The debugger, worked as a learner would. `tests/debugger` has every format, in CPython."""

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations
from tests.browser.driver import playground, without_jspi
from tests.browser.mock_provider import MockProvider, store

AGENT = '''
    from typing import Literal
    from py_agent import Agent, tool

    @tool
    def add(a: int, b: int, style: Literal["plain", "loud"] = "plain") -> str:
        """Add two numbers."""
        print("adding", a, b)
        return f"{a + b}{'!' if style == 'loud' else ''}"

    agent = Agent(tools=[add])
    print("Answer:", agent.run("Add 1 and 2.").output)
'''


def step(cell, code):
    cell.set_code(code)
    cell.button("Step").click()


def paused_at(cell, number):
    panel = cell.locator.get_by_role("group", name=f"Paused at step {number}")
    expect(panel).to_be_visible(timeout=60_000)
    return panel


def press(cell, *names):
    for name in names:
        cell.button(name).click()


def reply(cell, number, text):
    panel = paused_at(cell, number)
    press(cell, "Be the model")
    panel.get_by_label("The model's text").fill(text)
    press(cell, "Reply")


def fork(cell, number):
    press(cell, f"Fork at step {number}")
    return cell.locator.get_by_test_id("fork")


def tags(cell):
    return [", ".join(call.locator(".cell-tag").all_inner_texts()) for call in cell.calls.all()]


def on_gemini(context, cell):
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    store(cell.page, py_agent_provider="gemini", gemini_api_key="a-key-for-these-tests")
    return mock


def test_being_the_model_and_breaking_it_send_nothing(context, cell):
    mock = on_gemini(context, cell)
    step(cell, AGENT)
    panel = paused_at(cell, 1)
    cell.expect_state("waiting")
    expect(cell.calls).to_contain_text(["Your code is about to send"])
    press(cell, "Be the model", "Call add")
    panel.get_by_label("a", exact=True).fill("4.5")
    press(cell, "Reply")
    expect(panel.get_by_role("alert")).to_contain_text("a, in add, must be a whole number")
    panel.get_by_label("a", exact=True).fill(" +4 ")
    panel.get_by_label("b", exact=True).fill("5")
    panel.get_by_label("style").select_option(label="loud")
    assert axe_violations(cell.page) == []
    press(cell, "Reply")

    for number, fault in enumerate(["Rate limit", "Malformed arguments", "Unknown tool"], 2):
        panel = paused_at(cell, number)
        press(cell, "Break it")
        panel.get_by_role("radio", name=fault).check()
        press(cell, "Inject")
    paused_at(cell, 5)
    expect(cell.button("Next step")).to_be_focused()
    expect(cell.calls.first).to_contain_text("9!")
    expect(cell.output).to_contain_text("Gemini: rate limit. Trying again")  # The library's words.
    expect(cell.locator.locator(".trace-head")).not_to_contain_text("$")
    assert mock.posts == []

    press(cell, "Continue to the end")
    cell.finish()
    assert tags(cell)[:5] == ["written by you", "injected", "injected", "injected", ""]
    call = mock.posts[0].json["messages"][1]["tool_calls"][0]
    assert call["extra_content"]["google"]["thought_signature"].startswith("skip_thought")


def test_a_fork_replays_for_free_keeps_input_and_owns_up_to_diverging(context, cell):
    mock = on_gemini(context, cell)
    chat = AGENT.replace('"Add 1 and 2."', 'input("First? ")') + '    print(input("Last? "))\n'
    cell.start(chat)
    for prompt, line in [("First?", "Add 1 and 2."), ("Last?", "goodbye")]:
        cell.locator.get_by_label(f"Input: {prompt}").fill(line)
        cell.page.keyboard.press("Enter")
    cell.finish()
    assert len(mock.posts) == 2

    def change_the_answer():
        fork(cell, 2).get_by_label("The model's text").fill("Three, I say.")
        press(cell, "Fork from here")

    change_the_answer()
    last = cell.locator.get_by_label("Input: Last?")
    expect(last).to_have_value("goodbye")
    last.press("Enter")
    assert "adding 1 2\nAnswer: Three, I say." in cell.finish()
    assert tags(cell) == ["replayed", "written by you"]
    expect(cell.locator.locator(".trace-head")).to_contain_text("not sent · free")

    press(cell, "Back to the earlier trace")
    cell.set_code(chat.replace("a + b", "a * b"))
    change_the_answer()
    panel = paused_at(cell, 2)
    expect(panel).to_contain_text("The result of add is not what it was")
    expect(panel.locator("dd")).to_have_text(["3", "2"])
    cell.page.set_viewport_size({"width": 360, "height": 700})
    cell.page.emulate_media(color_scheme="dark")
    assert cell.page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(cell.page) == []
    cell.button("Stop").click()
    cell.finish("stopped")
    expect(panel).to_be_hidden()
    expect(cell.calls.last).to_contain_text("The run ended before it was sent")
    expect(cell.locator.get_by_test_id("fork-notice")).to_contain_text("your change was not used")
    assert len(mock.posts) == 2


@pytest.mark.slow
def test_react_is_stepped_and_forked_as_text(cell):
    step(cell, AGENT.replace("[add]", '[add], pattern="react"'))
    paused_at(cell, 1)
    cell.button("Step").click()
    paused_at(cell, 2)
    panel = fork(cell, 1)
    expect(panel.get_by_label("b", exact=True)).to_have_value("2")
    panel.get_by_label("b", exact=True).fill("41")
    panel.get_by_label("Thought").fill("Mine.")
    press(cell, "Fork and step")
    expect(cell.calls.first.locator(".trace-thought")).to_have_text("Mine.")
    paused_at(cell, 2)
    press(cell, "Next step")
    assert "42" in cell.finish()
    assert tags(cell) == ["written by you", "scripted"]


@pytest.mark.slow
def test_requests_pause_in_turn_while_the_programs_time_stands_still(cell):
    step(
        cell,
        """
        import asyncio, time
        from anthropic import AsyncAnthropic

        async def ask(text):
            messages = [{"role": "user", "content": text}]
            async with client.messages.stream(model="m", max_tokens=99, messages=messages) as s:
                return await s.get_final_text()

        async def main():
            started = time.time()
            async with asyncio.timeout(2):
                print(await asyncio.gather(ask("a"), ask("b")), time.time() - started < 2)
            try:
                await asyncio.wait_for(asyncio.sleep(600), 0.01)
            except TimeoutError:
                print("Timers still work.")

        client = AsyncAnthropic(timeout=1)
        asyncio.run(main())
        """,
    )
    paused_at(cell, 1)
    expect(cell.calls.nth(1)).to_contain_text("Waiting for its turn")
    cell.page.wait_for_timeout(2200)
    reply(cell, 1, "one")
    reply(cell, 2, "two")
    assert cell.finish().strip() == "['one', 'two'] True\nTimers still work."


def test_without_jspi_step_names_the_browsers_that_can(page, site_url):
    without_jspi(page.context)
    cell = playground(page, site_url)
    cell.button("Step").click()
    expect(cell.locator.get_by_role("alert")).to_contain_text("Chrome or Edge 137, Firefox 153")
    cell.expect_state("idle")
