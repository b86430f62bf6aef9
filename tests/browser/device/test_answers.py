"""Granite 4.0 350M answers in Chromium. It is loaded once, so the tests share one page."""

import base64
import io
import json
import shutil
import struct
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import axe_violations
from tests.browser.device.host import WEATHER, hosting
from tests.browser.driver import cells
from tests.browsers import launch_with_profile

SLOW = 150_000

# Each format is given the same tool in the same words, so the model reads that only once.
SDKS = """
import json
import anthropic, openai

client, claude = openai.OpenAI(), anthropic.Anthropic()
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOL = {"name": "get_weather", "description": "Get the current weather in a city."}
TOOLS = [{"type": "function", "function": TOOL | {"parameters": SCHEMA}}]
messages = [{"role": "user", "content": "What is the weather in Lima?"}]

def chat(text, **options):
    asked = [{"role": "user", "content": text}]
    return client.chat.completions.create(model="gpt-6-luna", messages=asked, **options)
"""
ROUND_TRIPS = {
    "chat": """
ask = lambda: client.chat.completions.create(model="gpt-6-luna", messages=messages, tools=TOOLS)
message = ask().choices[0].message
(call,) = message.tool_calls
print(call.function.name, json.loads(call.function.arguments))
messages += [message, {"role": "tool", "tool_call_id": call.id, "content": "23 degrees"}]
print(ask().choices[0].message.content)
""",
    "responses": """
options = {"model": "gpt-6-luna", "tools": [{"type": "function", **TOOL, "parameters": SCHEMA}]}
first = client.responses.create(input=messages, **options)
(call,) = first.output
print(call.name, json.loads(call.arguments))
result = {"type": "function_call_output", "call_id": call.call_id, "output": "23 degrees"}
with client.responses.stream(input=[result], previous_response_id=first.id, **options) as stream:
    print(stream.get_final_response().output_text)
""",
    "messages": """
tools = [TOOL | {"input_schema": SCHEMA}]
options = {"model": "claude-haiku-5-5", "max_tokens": 99, "tools": tools}
(call,) = claude.messages.create(messages=messages, **options).content
print(call.name, call.input)
result = {"type": "tool_result", "tool_use_id": call.id, "content": "23 degrees"}
messages += [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]
with claude.messages.stream(messages=messages, **options) as stream:
    print("".join(stream.text_stream))
""",
}
WEATHER_TOOL = '''
def get_weather(city: str) -> str:
    """Get the current weather in a city."""
    print("called with", city)
    return "23 degrees"
QUESTION = "What is the weather in Lima?"
'''
FRAMEWORKS = {
    "langchain": """
from langchain.agents import create_agent
agent = create_agent("openai:gpt-6-luna", tools=[get_weather])
print(agent.invoke({"messages": [("user", QUESTION)]})["messages"][-1].content)
""",
    "pydantic_ai": """
from pydantic_ai import Agent
print(Agent("openai:gpt-6-luna", tools=[get_weather]).run_sync(QUESTION).output)
""",
    "agents": """
from agents import Agent, Runner, function_tool
agent = Agent(name="Weather", tools=[function_tool(get_weather)])
print(Runner.run_sync(agent, QUESTION).final_output)
""",
}


@pytest.fixture(scope="module")
def visit(playwright, device_site, tmp_path_factory):
    """A visitor with no key runs a lesson, and then has a real model answer a new question."""
    profile = tmp_path_factory.mktemp("profile")
    with hosting(device_site) as host, launch_with_profile(playwright, profile) as context:
        page = context.new_page()
        page.goto(f"{host.url}lessons/one/")
        (cell,) = cells(page)
        cell.run()
        expect(cell.locator.get_by_test_id("device-offer")).to_contain_text("scripted")
        assert not host.fetches("/engine/")

        cell.set_code(WEATHER.replace("What is the weather in Oslo?", "Tell me Lima's weather."))
        cell.button("Run on a real model").click()
        expect(cell.locator.get_by_test_id("question")).to_contain_text("378 MB from this site")
        assert not host.fetches("/models/")
        assert not [path for path, _ in host.fetched if path.endswith(".wasm") and "engine" in path]
        cell.button("Download the model").click()
        assert "23 degrees" in cell.finish(timeout=SLOW)
        cell.button("Use it for every run").click()
        yield host, cell
    shutil.rmtree(profile)


@pytest.fixture
def cell(visit):
    return visit[1]


def run(cell, code, state="done"):
    return cell.run(code, state, SLOW)


def inside(cell, step):
    cell.calls.nth(step).get_by_text("Inside the model").click()
    return cell.calls.nth(step).get_by_test_id("inside")


def test_the_trace_shows_the_prompt_the_raw_text_and_other_likely_tokens(cell):
    assert "snow" in run(cell, WEATHER)
    expect(cell.locator.get_by_test_id("device-note")).to_contain_text("makes mistakes")
    first = inside(cell, 0)
    prompt = first.get_by_test_id("inside-prompt").get_by_role("option")
    expect(prompt.first).to_have_text("<|start_of_role|>")
    counted = cell.calls.first.get_by_text("tokens in,").inner_text()
    assert f"{prompt.count()} tokens in" in counted
    assert '"name": "get_weather"' in "".join(prompt.all_text_contents())
    expect(first).to_contain_text("on 2 threads")

    written = first.get_by_test_id("inside-reply").get_by_role("option")
    raw = "".join(written.all_text_contents())
    assert raw.startswith('<tool_call>\n{"name": "get_weather"')
    assert f"in, {written.count()} out" in counted
    written.first.click()
    likeliest = first.get_by_test_id("inside-likely").get_by_role("row").first
    expect(likeliest).to_contain_text("<tool_call>", timeout=SLOW)
    assert axe_violations(cell.page) == []

    # The second step read only what is new: the tool's result, and the marks around it.
    words = inside(cell, 1).locator("p").first.inner_text().split()
    assert int(words[words.index("read") + 1]) < 30


def test_characters_that_take_several_tokens(cell):
    run(cell, SDKS + 'chat("Translate to Chinese: I love cats.", max_tokens=12)')
    view = inside(cell, 0)
    view.get_by_test_id("inside-reply").get_by_role("option").filter(has_text="\\xE").first.click()
    expect(view.get_by_test_id("inside-likely")).to_contain_text("\\xE")
    code = 'chat("Translate to Chinese: I love cats.", max_tokens=12, logprobs=True)'
    assert "cannot give logprobs" in run(cell, SDKS + code, "error")


@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_a_tool_is_called_and_its_result_used(cell, format):
    called, answer = run(cell, SDKS + ROUND_TRIPS[format]).strip().split("\n", 1)
    assert called == "get_weather {'city': 'Lima'}"
    assert "23 degrees" in answer
    expect(cell.locator.get_by_test_id("device-note")).to_contain_text("in place of")


def test_parallel_calls_and_tool_choice(cell):
    code = """
both = chat("What is the weather in Oslo and in Lima?", tools=TOOLS).choices[0].message
print([json.loads(call.function.arguments)["city"] for call in both.tool_calls])
named = {"type": "function", "function": {"name": "get_weather"}}
forced = chat("Hello!", max_tokens=40, tools=TOOLS, tool_choice=named, parallel_tool_calls=False)
print([call.function.name for call in forced.choices[0].message.tool_calls])
none = chat("Weather in Oslo?", tools=TOOLS, tool_choice="none", max_tokens=3).choices[0]
print(none.message.tool_calls, none.finish_reason)
"""
    printed = run(cell, SDKS + code).strip().splitlines()
    assert printed == ["['Oslo', 'Lima']", "['get_weather']", "None length"]


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_framework_works_unchanged(cell, framework):
    output = run(cell, WEATHER_TOOL + FRAMEWORKS[framework])
    assert "called with Lima" in output and "23 degrees" in output


def test_sampling_schemas_and_streams(cell):
    code = """
from pydantic import BaseModel
class Person(BaseModel):
    name: str
    age: int
asked = [{"role": "user", "content": "Ada is 36."}]
found = client.chat.completions.parse(model="m", messages=asked, response_format=Person)
said = {"person": found.choices[0].message.parsed.model_dump()}
poem = lambda seed: chat("Write a poem.", temperature=2, seed=seed, max_tokens=6).choices[0]
said["poems"] = [poem(seed).message.content for seed in (1, 1, 2)]
chunks = list(chat("Write a poem.", max_tokens=4, stream=True, logprobs=True, top_logprobs=2))
tokens = [t for c in chunks if c.choices[0].logprobs for t in c.choices[0].logprobs.content]
said["pieces"] = [c.choices[0].delta.content for c in chunks if c.choices[0].delta.content]
said["tokens"] = [[t.token, t.logprob, len(t.top_logprobs)] for t in tokens]
counting = [{"role": "user", "content": "Count to 9."}, {"role": "assistant", "content": "1, 2,"}]
cut = claude.messages.create(model="m", max_tokens=30, messages=counting, stop_sequences=["5"])
said["cut"] = [cut.content[0].text.strip(), cut.stop_reason, cut.stop_sequence]
print(json.dumps(said))
"""
    said = json.loads(run(cell, SDKS + code))
    assert said["person"] == {"name": "Ada", "age": 36}
    assert said["poems"][0] == said["poems"][1] != said["poems"][2]
    assert len(said["pieces"]) == 4 and said["pieces"] == [token for token, _, _ in said["tokens"]]
    assert all(logprob <= 0 and others == 2 for _, logprob, others in said["tokens"])
    assert said["cut"] == ["3, 4,", "stop_sequence", "5"]


def test_a_request_that_cannot_be_done_is_refused_in_the_providers_format(cell):
    code = """
long = "one two " * 9000
wrong = {"type": "json_schema", "json_schema": {"name": "x", "schema": {"type": "zork"}}}
for attempt in (
    lambda: chat(long),
    lambda: claude.messages.create(model="m", max_tokens=9, messages=[{"role": "user", "content": long}]),
    lambda: chat("Hi", response_format=wrong),
    lambda: chat("Hi", temperature=-1),
):
    try:
        attempt()
    except (openai.BadRequestError, anthropic.BadRequestError) as error:
        print(getattr(error, "code", ""), error)
print("then", chat("Hi", max_tokens=1).usage.completion_tokens)
"""  # noqa: E501
    output = run(cell, SDKS + code)
    for words in ("context_length_exceeded", "prompt is too long: 180", "zork", "0 to 2", "then 1"):
        assert words in output


@pytest.mark.parametrize(
    ("stage", "text"), [("reading", "Sum up: " + "rain " * 3000), ("writing", "Count to 900.")]
)
def test_progress_is_shown_and_stop_frees_the_engine(cell, stage, text):
    cell.start(SDKS + f"chat({text!r})")
    progress = cell.locator.get_by_test_id("device-progress")
    expect(progress).to_have_attribute("data-stage", stage, timeout=SLOW)
    cell.button("Stop").click()
    cell.finish("stopped")
    # Either request would have gone on for minutes.
    assert cell.run(SDKS + "print(chat('Hi', max_tokens=1).object)", timeout=30_000)


def test_a_fork_goes_on_with_the_device_model(cell):
    run(cell, SDKS + ROUND_TRIPS["chat"])
    cell.locator.get_by_role("button", name="Fork at step 1").click()
    cell.locator.get_by_label("city").fill("Quito")
    cell.locator.get_by_role("button", name="Fork from here").click()
    expect(cell.output).to_contain_text("Quito")
    assert "23 degrees" in cell.finish(timeout=SLOW)


def test_embeddings_download_their_own_model_when_they_are_needed(cell):
    code = """
texts = ["How do I return a helmet?", "Refunds for things sent back", "It snows in Oslo."]
a, b, c = (d.embedding for d in client.embeddings.create(model="e", input=texts).data)
near = lambda x, y: sum(p * q for p, q in zip(x, y))
print(len(a), round(near(a, a), 2), near(a, b) > near(a, c) + 0.1)
"""
    cell.start(SDKS + code)
    expect(cell.locator.get_by_test_id("question")).to_contain_text("25 MB")
    cell.button("Download the model").click()
    assert cell.finish(timeout=SLOW).strip() == "384 1.0 True"


def png(colour):
    out = io.BytesIO()
    out.write(b"\x89PNG\r\n\x1a\n")
    header = struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes(colour) * 64) * 64)
    for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND"):
        out.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
    return base64.b64encode(out.getvalue()).decode()


def test_an_image_is_seen(cell):
    code = f"""
image = {{"type": "image_url", "image_url": {{"url": "data:image/png;base64,{png((220, 0, 0))}"}}}}
question = {{"type": "text", "text": "What colour is this image?"}}
print(chat([image, question], max_tokens=12).choices[0].message.content)
"""
    cell.start(SDKS + code)
    expect(cell.locator.get_by_test_id("question")).to_contain_text("279 MB")
    cell.button("Download the model").click()
    assert "red" in cell.finish(timeout=SLOW).lower()


def test_the_tutor_answers(cell):
    page = cell.page
    page.get_by_role("button", name="Ask about this lesson").click()
    page.get_by_label("Include").select_option(label="No code")
    page.get_by_label("Your question").fill("When does an agent call a tool?")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("tutor-turn")).to_have_attribute("data-state", "done", timeout=SLOW)
    expect(page.get_by_test_id("tutor-answer")).to_contain_text("fact")


def test_the_model_stays_loaded_on_another_page(visit):
    host, cell = visit
    page, loads = cell.page, len(host.fetches("/engine/"))
    run(cell, WEATHER)
    page.get_by_role("link", name="Playground").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Playground")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("One")
    run(cell, None)
    expect(inside(cell, 0)).to_contain_text("and read 1 in")
    assert len(host.fetches("/engine/")) == loads


def test_a_second_tab_takes_the_model_over_and_works_with_no_network(visit):
    host, first = visit
    context = first.page.context
    first.set_code(WEATHER)
    downloads = len(host.fetches("/models/"))
    context.set_offline(True)
    try:
        page = context.new_page()
        page.goto(f"{host.url}lessons/one/")
        (cell,) = cells(page)
        assert "snow" in run(cell, None)
        expect(inside(cell, 0)).to_contain_text("on 2 threads")
        locks = page.evaluate("navigator.locks.query()")
        assert [lock["name"] for lock in locks["held"]].count("py-agent device engine") == 1
        assert len(host.fetches("/models/")) == downloads
        page.close()
    finally:
        context.set_offline(False)
