"""The trace, drawn from the requests of real runs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations
from tests.browser.mock_provider import MockProvider, json_answer, store

LOOP = """
    from openai import OpenAI

    client = OpenAI()
    tools = [{"type": "function", "function": {"name": "look_up", "parameters": {}}}]
    messages = [{"role": "user", "content": "Compare 🦀 and <b>🐍</b>. sk-pasted0123456789abcdef"}]
    while True:
        reply = client.chat.completions.create(model="gpt-6-luna", messages=messages, tools=tools)
        message = reply.choices[0].message
        messages.append(message)
        if not message.tool_calls:
            break
        for call in reversed(message.tool_calls):
            result = f"facts on {call.function.arguments}"
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
"""


def completion(tokens, content=None, **calls):
    message = {"role": "assistant", "content": content}
    if calls:
        message["tool_calls"] = [
            {"id": id, "type": "function", "function": {"name": "look_up", "arguments": arguments}}
            for id, arguments in calls.items()
        ]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
    return json_answer(200, {"model": "gpt-6-luna", "choices": [choice], "usage": usage})


def answer_with(context, cell, *answers):
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    mock.queue.extend(answers)
    store(cell.page, py_agent_provider="openai", openai_api_key="a-key-for-these-tests")
    return mock


def test_each_step_shows_what_was_sent_decided_and_returned(context, cell):
    asks = completion(1000, call_a='{"animal": "crab"}', call_b='{"animal": "snake"}')
    mock = answer_with(context, cell, asks, completion(2000, "They differ."))
    cell.page.set_viewport_size({"width": 1500, "height": 900})
    cell.run(LOOP)

    first, second = cell.calls.all()
    expect(first).to_contain_text("Compare 🦀 and <b>🐍</b>")
    expect(first).to_contain_text("1,000 tokens in, 10 out · $0.0001")
    crab, snake = first.locator(".trace-tool").all()
    expect(crab).to_contain_text('look_up(animal="crab")')
    expect(crab).to_contain_text('facts on {"animal": "crab"}')
    expect(snake).to_contain_text('facts on {"animal": "snake"}')
    expect(second).to_contain_text("3 again, 2 new")
    expect(second.locator(".trace-answer")).to_have_text("They differ.")
    trace = cell.locator.get_by_test_id("trace")
    expect(trace.get_by_role("img", name="Context, from 1,000 to 2,000 tokens")).to_be_visible()
    expect(trace).not_to_contain_text("scripted")

    second.get_by_text("JSON").click()
    sent = mock.posts[1].body.decode().replace("sk-pasted0123456789abcdef", "KEY_REMOVED")
    assert json.loads(second.get_by_test_id("trace-request").inner_text()) == json.loads(sent)
    expect(second.get_by_test_id("trace-reply")).to_contain_text('"content": "They differ."')
    assert "sk-pasted" not in trace.inner_html()

    code = cell.locator.locator(".cell-main")
    assert trace.bounding_box()["y"] == code.bounding_box()["y"]
    assert axe_violations(cell.page) == []
    cell.page.set_viewport_size({"width": 360, "height": 700})
    cell.page.emulate_media(color_scheme="dark")
    assert trace.bounding_box()["x"] == code.bounding_box()["x"]
    assert cell.page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_violations(cell.page) == []


def test_react_text_is_drawn_as_steps_without_an_invented_observation(context, cell):
    invents = 'Thought: I must add.\nAction: add\nAction Input: {"a": 2, "b": 3}\nObservation: 99'
    answers = "Thought: I know it.\nFinal Answer: It is 5."
    answer_with(context, cell, completion(10, invents), completion(20, answers))
    cell.run("""
        from openai import OpenAI

        messages = [{"role": "user", "content": "Add 2 and 3."}]
        for _ in range(2):
            reply = OpenAI().chat.completions.create(model="gpt-6-luna", messages=messages)
            messages += [reply.choices[0].message, {"role": "user", "content": "Observation: 5"}]
    """)
    first, second = cell.calls.all()
    expect(first.locator(".trace-thought")).to_have_text("I must add.")
    expect(first.locator(".trace-call")).to_have_text("add(a=2, b=3)")
    expect(first.locator(".trace-result .trace-text")).to_have_text("5")
    expect(second.locator(".trace-answer")).to_have_text("It is 5.")


def test_no_key_in_the_code_reaches_the_trace(cell):
    code = """
        from openai import OpenAI

        KEY = "0f3a9c7e51b2d8460f3a9c7e"
        client = OpenAI(api_key=KEY)
        shaped = "sk-proj-Zq81Zq81Zq81Zq81Zq81Zq81"
        tool = {"name": "echo", "description": f"Echo {KEY}", "parameters": {}}
        for stream in (False, True):
            reply = client.chat.completions.create(
                model=KEY,
                messages=[{"role": "user", "content": f"Echo {KEY}\\n{shaped}"}],
                tools=[{"type": "function", "function": tool}, {"type": "custom", "name": shaped}],
                extra_query={"key": KEY},
                stream=stream,
            )
        list(reply)
    """
    cell.set_code(code)
    cell.button("Step").click()
    for number in (1, 2):
        panel = cell.locator.get_by_role("group", name=f"Paused at step {number}")
        panel.get_by_role("button", name="Be the model").click()
        panel.get_by_label("The model's text").fill("It is 0f3a9c7e51b2d8460f3a9c7e")
        cell.button("Reply").click()
    cell.finish()
    for call in cell.calls.all():
        call.get_by_text("JSON", exact=True).click()
        expect(call.get_by_test_id("trace-request")).to_contain_text("KEY_REMOVED")
    cell.button("Fork at step 1").click()
    expect(cell.locator.get_by_label("The model's text")).to_have_value("It is KEY_REMOVED")
    shown = cell.locator.get_by_test_id("trace").inner_html()
    assert "0f3a9c7e" not in shown and "Zq81" not in shown


@pytest.mark.slow
def test_two_hundred_steps_are_all_there_and_labelled(cell):
    cell.run("""
        from openai import OpenAI

        client = OpenAI()
        for number in range(200):
            client.responses.create(model="any", input=f"Question {number + 1}")
    """)
    expect(cell.calls.filter(has_text="scripted")).to_have_count(200)
    cell.calls.last.get_by_text("JSON").click()
    expect(cell.calls.last.get_by_test_id("trace-request")).to_contain_text('"Question 200"')
    assert cell.locator.bounding_box()["height"] < 2000
