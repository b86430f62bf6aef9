"""What the sandbox does for the frameworks, beyond what the lessons' own cells show."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import playground, runtime_files, without_jspi

LANGGRAPH = """
    import os
    os.environ["LANGSMITH_TRACING"] = "true"
    from langchain.agents import create_agent
    from langchain_openai import ChatOpenAI
    from langgraph.checkpoint.memory import InMemorySaver

    def add(a: int, b: int) -> int:
        "Add two numbers."
        return a + b

    model = ChatOpenAI(model="gpt-4o")
    agent = create_agent(model, [add], checkpointer=InMemorySaver())
    thread = {"configurable": {"thread_id": "1"}}
    pieces = list(agent.stream({"messages": ["Add 1 and 2."]}, thread, stream_mode="messages"))
    print(len(pieces) > 2, *[m.type for m in agent.get_state(thread).values["messages"]])
    try:
        model.get_num_tokens("Hello")
    except ImportError as error:
        print(error)
    from langchain.agents import AgentExecutor
"""


def test_langgraph_streams_and_remembers_even_without_jspi(context, site_url):
    without_jspi(context)
    page = context.new_page()
    fetched = runtime_files(page)
    cell = playground(page, site_url)
    assert cell.run("import pyodide.ffi\nprint(pyodide.ffi.can_run_sync())").strip() == "False"
    assert not [name for name in fetched if re.match("framework|anthropic|requests", name)]

    remembered, refused = cell.run(LANGGRAPH, "error", timeout=180_000).splitlines()[:2]
    assert remembered == "True human ai tool ai"
    assert refused.startswith("tiktoken.encoding_for_model cannot run here")
    assert {name for name in fetched if "framework_" in name} == {"framework_langchain"}
    expect(cell.locator.get_by_test_id("problem")).to_contain_text(["Use create_agent"])


AGENTS = """
    from agents import Agent, Runner, function_tool
    from agents.tracing import get_trace_provider

    @function_tool
    def add(a: int, b: int) -> int:
        "Add two numbers."
        return a + b

    result = Runner.run_sync(Agent("Adder", tools=[add]), "Add 1 and 2.")
    print(result.new_items[1].output, get_trace_provider()._multi_processor._processors)

    from mcp.server.request_state import InvalidRequestState, RequestStateSecurity
    codec = RequestStateSecurity.ephemeral().codec
    try:
        print(codec.unseal(codec.seal(b"state")))
        codec.unseal("00" + codec.seal(b"state"))
    except InvalidRequestState:
        print("refused")
"""


def test_a_framework_shows_its_download_and_needs_no_threads_or_telemetry(page, cell):
    held = []
    page.route("**/framework_agents-*", lambda route: held.append(route))
    with page.expect_request("**/framework_agents-*"):
        cell.start(AGENTS)
    expect(cell.locator.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    assert cell.finish(timeout=180_000).splitlines() == ["3 ()", "b'state'", "refused"]


def test_a_programs_own_module_and_optional_imports_load_no_framework(page, site_url):
    fetched = runtime_files(page)
    output = playground(page, site_url).run("""
        import importlib.util, pathlib
        pathlib.Path("agents.py").write_text("print('mine')")
        import agents
        print(importlib.util.find_spec("yaml"), importlib.util.find_spec("tiktoken"))
    """)
    assert output.splitlines() == ["mine", "None None"]
    assert not [name for name in fetched if name.startswith("framework")]


@pytest.mark.parametrize(
    ("code", "reason", "guide"),
    [
        (
            "from langchain_community.tools import DuckDuckGoSearchRun",
            "Write a search tool",
            "lessons/langchain/#from-older-tutorials",
        ),
        (
            "from langchain.memory import ConversationBufferMemory",
            "checkpointer",
            "lessons/langchain/#from-older-tutorials",
        ),
        ("import dapr_agents", "gRPC", "lessons/other-frameworks/#other-frameworks"),
    ],
)
def test_older_code_says_why_and_links_to_a_lesson(cell, site_url, code, reason, guide):
    cell.run(code, "error")
    problem = cell.locator.get_by_test_id("problem")
    expect(problem).to_contain_text(reason)
    links = problem.get_by_role("link").evaluate_all("links => links.map(link => link.href)")
    assert links == [site_url + guide]
