"""What a download holds."""

import ast
import io
import re
import tomllib
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
from dotenv import dotenv_values
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent.providers import LOCAL, OPENAI
from py_agent_runner.job import Job
from py_agent_runner.tasks.download.archive import build_zip
from py_agent_runner.tasks.download.notebook import literal
from py_agent_runner.tasks.download.project import Project
from py_agent_runner.tasks.download.wheel import build_wheel

from py_agent_site.runtime.packs import LOCK

PYPROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_wheel_is_the_library_alone_and_agrees_with_pyproject():
    files = unzipped(build_wheel()[1])
    [info] = {name.partition("/")[0] for name in files} - {"py_agent"}
    metadata, project = message_from_bytes(files[f"{info}/METADATA"]), PYPROJECT["project"]
    assert "py_agent/tools/sample.toml" in files
    assert metadata["Version"].partition("+")[0] == project["version"]
    assert metadata["Requires-Python"] == project["requires-python"]
    assert metadata.get_all("Requires-Dist") == project["dependencies"]


def test_requirements_are_pinned_to_what_the_page_runs_and_never_name_us():
    files = unzipped(build_zip(Project("A", "main.py", {"main.py": ""})))
    wheel, *lines = files["a/requirements.txt"].decode().splitlines()
    pins = dict(line.partition(" ;")[0].split("==") for line in lines)
    in_browser = dict(line.split("==") for line in LOCK.read_text("utf-8").splitlines())
    assert f"a/{wheel.removeprefix('./')}" in files
    assert "py-agent" not in pins
    assert {re.split("[<>=]", d)[0] for d in PYPROJECT["project"]["dependencies"]} <= pins.keys()
    assert all(in_browser.get(name, pin) == pin for name, pin in pins.items())


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ({"main.py": "import langchain_core"}, ["langchain", "langchain-openai", "langgraph"]),
        ({"main.py": "import os, pydantic_ai, mcp"}, ["mcp", "pydantic-ai-slim[openai]"]),
        ({"main.py": "from agents import Runner"}, ["openai-agents"]),
        ({"main.py": "from agents import writer", "agents.py": "import mcp_notes"}, []),
    ],
)
def test_a_framework_is_required_when_imported_at_the_versions_that_we_test(code, wanted):
    data = {"title": "A", "extras": {"requirements": [], "modules": []}}
    project = Project.from_job(Job("download", files=code, entry="main.py", data=data))
    files = unzipped(build_zip(project))
    added = files["a/requirements.txt"].decode().partition("--constraint constraints.txt\n")[2]
    assert [line.partition("==")[0] for line in added.splitlines()] == wanted
    assert ("a/constraints.txt" in files) == bool(wanted)
    pins = re.compile(r"^\S+==\S+", re.MULTILINE)
    tested = pins.findall((Path(__file__).parents[2] / "requirements.lock").read_text("utf-8"))
    assert set(pins.findall(files.get("a/constraints.txt", b"").decode())) <= set(tested)


def test_the_env_tab_is_kept_whole_where_git_ignores_it():
    tab = "DB_PASSWORD=hunter2\r\nOPENAI_MODEL = mine  \n"
    files = unzipped(build_zip(Project("a", "main.py", {"main.py": "", ".env": tab})))
    assert [name for name in files if b"hunter2" in files[name]] == ["a/.env.program"]
    assert files["a/.env.program"] == tab.encode()
    assert b".env.program" in files["a/.gitignore"].split()


def test_env_example_is_set_for_the_provider():
    example = Project("", "", {}, provider=OPENAI, model="m").env_example()
    assert dotenv_values(stream=io.StringIO(example)) == {
        "PY_AGENT_PROVIDER": "openai",
        "OPENAI_API_KEY": "",
        "OPENAI_MODEL": "m",
    }
    local = Project("", "", {}, provider=LOCAL, base_url="http://localhost:1234/v1")
    assert "\nLOCAL_BASE_URL=http://localhost:1234/v1\n" in local.env_example()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.text() | st.lists(st.sampled_from(["'''", '"""', "'", "\\", "\n", "\r", "é"])).map("".join)
)
def test_any_module_comes_through_a_notebook_cell_unchanged(text):
    for module in (text, text + "\n"):
        assert ast.literal_eval(literal(module)) == module


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text())
def test_any_title_gives_a_plain_file_name(title):
    assert re.fullmatch(r"\w[\w-]{0,49}", Project(title, "", {}).name)
