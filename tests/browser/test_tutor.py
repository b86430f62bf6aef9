"""Ask about this lesson: with a mock provider, and with no key."""

import json
import threading
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import ROOT, axe_violations
from tests.browser.driver import ENDED, cells, without_jspi
from tests.browser.landing import expect_marked_in_view
from tests.browser.mock_provider import Answer, MockProvider, json_answer, store, use_server

STREAM = {"content-type": "text/event-stream"}
KEY = "secret-of-the-learner"


class Tutor:
    def __init__(self, page):
        self.page = page
        self.launcher = page.get_by_role("button", name="Ask about this lesson")
        self.panel = page.get_by_test_id("tutor")
        self.field = self.panel.get_by_role("textbox", name="Your question")
        self.turns = self.panel.get_by_test_id("tutor-turn")
        self.last = self.turns.last
        self.answer = self.last.get_by_test_id("tutor-answer")

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def start(self, question):
        before = self.turns.count()
        self.field.fill(question)
        self.field.press("Enter")
        expect(self.turns).to_have_count(before + 1)

    def finish(self, state="done"):
        expect(self.last).to_have_attribute("data-state", ENDED, timeout=60_000)
        assert self.last.get_attribute("data-state") == state, self.last.text_content()

    def ask(self, question, state="done"):
        self.start(question)
        self.finish(state)

    def violations(self):
        return axe_violations(self.page, ".site-header, .tutor-side, .tutor-sheet")


def chunk(finish=None, **delta):
    body = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
    if finish:
        body["usage"] = {"prompt_tokens": 4000, "completion_tokens": 50}
    return f"data: {json.dumps(body)}\n\n".encode() + (b"data: [DONE]\n\n" if finish else b"")


def says(text):
    return Answer(200, STREAM, [chunk(content=text), chunk("stop")])


def searches(query):
    function = {"name": "search_course", "arguments": json.dumps({"query": query})}
    call = {"index": 0, "id": "call_1", "type": "function", "function": function}
    return Answer(200, STREAM, [chunk(tool_calls=[call]), chunk("tool_calls")])


@pytest.fixture
def tutor(page, site_url):
    page.goto(f"{site_url}lessons/limits/")
    return Tutor(page)


@pytest.fixture
def gemini(context, tutor):
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    store(tutor.page, py_agent_provider="gemini", gemini_api_key=KEY)
    return mock


def test_an_answer_streams_can_be_stopped_and_is_followed_up(page, site_url):
    without_jspi(page.context)  # The tutor needs no JSPI.
    page.goto(f"{site_url}lessons/limits/")
    tutor, mock, over = Tutor(page), MockProvider(), threading.Event()

    def stalls():
        yield chunk(content="Look at **line 7**")
        over.wait(60)

    mock.queue += [Answer(200, STREAM, stalls()), says("It never changes.")]
    with mock.on_loopback() as origin:
        use_server(page, f"{origin}/v1")
        tutor.launcher.click()
        expect(tutor.panel).to_contain_text(f"to {origin.removeprefix('http://')} (mock-small)")
        tutor.start("Why does it loop?")
        expect(tutor.answer.locator("strong")).to_have_text("line 7")
        tutor.button("Stop").click()
        tutor.finish("stopped")
        over.set()
        expect(tutor.last).to_contain_text("cost of the stopped request unknown")
        tutor.ask("What about it?")

    assert [message["content"] for message in mock.posts[1].json["messages"][1:]] == [
        "Why does it loop?",
        "Look at **line 7**",
        "What about it?",
    ]
    expect(tutor.panel.get_by_role("status")).to_contain_text("It never changes.")
    tutor.field.fill("Half a thought")
    page.reload()
    tutor.launcher.click()
    expect(tutor.answer).to_have_text("It never changes.")
    expect(tutor.field).to_have_value("Half a thought")


def test_a_failed_cell_is_sent_without_keys_or_answers(tutor, gemini):
    store(tutor.page, py_agent_provider="practice")
    cell, unsaved = cells(tutor.page)[0], "sk-proj-Abc123Abc123Abc123Abc123"
    cell.run(
        f"""
        from py_agent import Agent
        Agent().run("A question for the trace")
        print("{KEY} {unsaved}", "noise " * 9000, "last" + " words")
        raise KeyError("bells")
        """,
        state="error",
    )
    store(tutor.page, py_agent_provider="gemini")
    cell.button("Ask about this error").click()
    expect(tutor.field).to_be_focused()
    expect(tutor.field).to_have_value("Why did this fail?\nKeyError: 'bells'")
    expect(tutor.panel).to_contain_text("that cell's code and results")
    tutor.button("Preview").click()
    preview = tutor.panel.get_by_test_id("tutor-workspace").text_content()
    assert not gemini.posts

    gemini.queue += [searches("save and load"), says("Which keys are there?"), says("Fine.")]
    tutor.field.press("Enter")
    tutor.finish()
    first, second = gemini.posts
    system, asked = (message["content"] for message in first.json["messages"])
    assert first.key == KEY
    assert preview in asked and len(asked) < 5000
    for fact in ['4| raise KeyError("bells")', "Traceback", "last words", "Step 1 (scripted)"]:
        assert fact in asked
    assert KEY.encode() not in first.body and unsaved.encode() not in first.body
    assert "lessons/memory/#save-and-load" in second.json["messages"][-1]["content"]

    assert "## Count tokens and dollars" in system
    assert "The limit only contained the damage" not in system
    folder = next((ROOT / "site/course/lessons").glob("*-limits"))
    quiz = tomllib.loads((folder / "quiz.toml").read_text("utf-8"))
    whys = [option["why"] for question in quiz["questions"] for option in question["options"]]
    assert whys and not any(why in system for why in whys)
    solutions = [path.read_text("utf-8").strip() for path in folder.rglob("solution/*.py")]
    assert solutions and not any(solution in system for solution in solutions)

    expect(tutor.last).to_contain_text("Searched the course for “save and load”")
    expect(tutor.last.get_by_test_id("tutor-cost")).to_contain_text("8,000 tokens in, 100 out · $")
    assert asked in tutor.last.locator("details").text_content()

    tutor.panel.get_by_label("Include").select_option(label="No code")
    cell.editor.click()
    tutor.ask("And in general?")
    assert b"raise KeyError" not in gemini.posts[-1].body


def test_an_exercise_is_sent_with_its_failed_check_and_without_its_solution(tutor, gemini):
    exercise = tutor.page.locator(".cell[data-exercise]").first
    exercise.get_by_role("button", name="Check", exact=True).click()
    expect(exercise.get_by_test_id("check")).to_have_attribute("data-verdict", "failed")
    tutor.launcher.click()
    tutor.button("Preview").click()
    preview = tutor.panel.get_by_test_id("tutor-workspace").text_content()
    assert "Expected" in preview.partition("Last check of the exercise:")[2]
    assert ".practice.toml" not in preview
    folder = next((ROOT / "site/course/lessons").glob("*-limits/exercises/*"))
    starter, solution = (
        set((folder / part / "main.py").read_text("utf-8").splitlines())
        for part in ("starter", "solution")
    )
    assert solution - starter and not any(f"| {line}\n" in preview for line in solution - starter)

    tutor.field.press("Escape")
    expect(tutor.panel).to_be_hidden()
    expect(tutor.launcher).to_be_focused()


HOSTILE = """\
<script>window.hacked = 1</script>

<img src="https://evil.invalid/a" onerror="window.hacked = 1"> <style>p {display: none}</style>
<iframe src="https://evil.invalid/b"></iframe> <a href="https://evil.invalid/c">raw</a>

![chart](https://evil.invalid/d?code=1) ![local](../../favicon.svg?code=1)
[docs](https://evil.invalid/e?code=1) https://evil.invalid/f [run](javascript:window.hacked=1)
[ours](lessons/memory/?code=1) [shared](../../playground/#code=1) [far](//evil.invalid/g)
[Set limits](#set-limits) [Save and load](lessons/memory/#save-and-load) is a <class 'str'>

```python
if x < 1: print("<b>")
```
"""


def test_hostile_markdown_runs_nothing_loads_nothing_and_links_only_to_the_course(
    tutor, gemini, site_url
):
    gemini.queue.append(says(HOSTILE))
    tutor.launcher.click()
    tutor.ask("Hello")
    tags = tutor.answer.locator("*").evaluate_all("all => all.map(e => e.localName)")
    assert set(tags) == {"p", "em", "a", "pre", "code", "span"}
    assert tutor.answer.locator("a").evaluate_all("all => all.map(a => a.href)") == [
        f"{site_url}lessons/limits/#set-limits",
        f"{site_url}lessons/memory/#save-and-load",
    ]
    for text in ["docs (https://evil.invalid/e?code=1)", "<class 'str'>", 'x < 1: print("<b>")']:
        expect(tutor.answer).to_contain_text(text)
    assert tutor.page.evaluate("window.hacked") is None
    assert gemini.seen == gemini.posts
    assert tutor.violations() == []


def test_a_provider_problem_is_explained_and_the_question_can_be_asked_again(tutor, gemini):
    retry = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "2s"}
    gemini.queue += [
        json_answer(401, {"error": {"message": "API key not valid."}}),
        json_answer(429, [{"error": {"code": 429, "message": "Slow down.", "details": [retry]}}]),
        says("Here at last."),
    ]
    tutor.launcher.click()
    tutor.ask("What is a token?", state="error")
    expect(tutor.last.get_by_test_id("tutor-problem")).to_contain_text("did not accept")
    expect(tutor.button("Open Settings")).to_be_visible()
    tutor.button("Ask again").click()
    expect(tutor.last.get_by_role("timer")).to_contain_text("Trying again in")
    tutor.finish()
    expect(tutor.turns).to_have_count(1)
    expect(tutor.answer).to_have_text("Here at last.")
    assert [m["content"] for m in gemini.posts[-1].json["messages"][1:]] == ["What is a token?"]


def test_with_no_key_a_phone_gets_passages_and_no_model_is_asked(tutor, gemini):
    page = tutor.page
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    store(page, gemini_api_key="")
    tutor.launcher.click()
    expect(page.get_by_role("dialog", name="Ask about this lesson")).to_be_visible()
    expect(tutor.panel).to_contain_text("Gemini has no key in Settings.")
    tutor.ask("How much will this cost me?")
    for text in ["not an answer. No model was asked.", "In this lesson", "In other lessons"]:
        expect(tutor.last).to_contain_text(text)
    expect(tutor.button("Open Settings")).to_be_visible()
    assert not gemini.seen
    assert tutor.violations() == []

    here = tutor.last.locator(".tutor-passages", has_text="In this lesson")
    here.get_by_role("link").first.click()
    expect(tutor.panel).to_be_hidden()
    expect_marked_in_view(page, "cost")

    header, button = page.locator(".site-header").bounding_box(), tutor.launcher.bounding_box()
    assert button["y"] + button["height"] <= header["y"] + header["height"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_with_no_key_the_page_speaks_for_the_lesson_and_its_exercise(tutor):
    page = tutor.page
    tutor.launcher.click()
    tutor.button("What is this lesson about?").click()
    tutor.finish()
    expect(tutor.last).to_contain_text(page.locator(".overview").inner_text())
    expect(tutor.last).to_contain_text(page.locator(".takeaways li").last.inner_text())
    expect(tutor.last).to_contain_text("No model was asked")

    tutor.ask("I am stuck on the exercise")
    hints = page.locator(".exercise-help").first.locator(".hint")
    expect(tutor.last).to_contain_text(f"has {hints.count()} hints")
    for number in (0, 1):
        expect(hints.nth(number)).not_to_have_attribute("open", "")
        tutor.last.get_by_role("link", name="Open the next hint").first.click()
        expect(hints.nth(number).locator("div").first).to_be_in_viewport()

    tutor.ask("kubernetes")
    expect(tutor.last).to_contain_text("No passage of the course has those words.")
    tutor.last.get_by_text("Get help with the exercise").click()
    expect(tutor.last.get_by_role("link", name="Open the next hint")).to_be_visible()


def test_asking_about_an_error_replaces_the_earlier_one_and_keeps_typed_text(tutor, gemini):
    cell = cells(tutor.page)[0]
    cell.run('raise KeyError("first")', state="error")
    cell.button("Ask about this error").click()
    expect(tutor.field).to_have_value("Why did this fail?\nKeyError: 'first'")
    tutor.field.fill(f"Be brief. {tutor.field.input_value()}")
    tutor.page.reload()
    cell.run('raise ValueError("second")', state="error")
    cell.button("Ask about this error").click()
    expect(tutor.field).to_have_value("Be brief.\n\nWhy did this fail?\nValueError: second")

    gemini.queue.append(says("Look at line 1."))
    tutor.button("Ask").dblclick(delay=50)
    tutor.finish()
    asked = json.dumps(gemini.posts[0].json["messages"][1:])
    assert "ValueError: second" in asked and "KeyError" not in asked


def test_a_link_in_an_answer_lands_on_the_passage_that_the_tutor_found(tutor, gemini):
    link = "[Here](lessons/anthropic-loop/#results-go-back-as-the-user)"
    gemini.queue += [searches("tool_use_id"), says(link)]
    tutor.launcher.click()
    tutor.ask("How does a result name its call?")
    with tutor.page.context.expect_page() as opened:
        tutor.answer.get_by_role("link").click()
    expect_marked_in_view(opened.value, "tool_use_id")
