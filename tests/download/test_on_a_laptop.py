"""Runs downloads as their README says, in virtual environments that start empty."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from py_agent.providers import GEMINI
from py_agent_runner.job import Job
from py_agent_runner.tasks.download.archive import build_zip
from py_agent_runner.tasks.download.notebook import build_notebook
from py_agent_runner.tasks.download.project import Project
from uv import find_uv_bin

from tests.browser.mock_provider import MockProvider
from tests.course import CELLS_BY_PAGE, EXPECTED, assert_prints, name_of

PROGRAMS = {name_of(cell): cell.program for cells in CELLS_BY_PAGE.values() for cell in cells}
KEY = "a-gemini-key-for-these-tests"
PRACTICE_NOTICE = "The practice model answers. It is scripted"

PLAIN = {
    "main.py": """\
import asyncio, os
from openai import AsyncOpenAI, OpenAI
from py_agent import Agent
from helper import QUESTION

ask = {"model": os.environ["GEMINI_MODEL"], "messages": [{"role": "user", "content": QUESTION}]}
print(OpenAI().chat.completions.create(**ask).choices[0].message.content)
await AsyncOpenAI().chat.completions.create(**ask)
asyncio.run(Agent().arun(QUESTION))
print(os.environ["CITY"], open("prix d'été.csv", "rb").read(), __name__)
""",
    "helper.py": '"""A module."""\n\nQUESTION = "Ça va?"\n',
    "main.practice.toml": '[[rule]]\nquestion = "va"\nstep = [{ say = "From the script." }]\n',
    ".env": "CITY=Oslo\n",
}
DATA = {"prix d'été.csv": b"\xff\r\n"}
ENDING = "Oslo b'\\xff\\r\\n' __main__\n"

# What a kernel does with a notebook: each cell in one namespace, inside a running event loop.
KERNEL = """
import ast, asyncio, json, sys

async def main():
    namespace = {"__name__": "__main__"}
    for cell in json.load(open("book.ipynb"))["cells"] * 2:
        if cell["cell_type"] == "code":
            code = compile("".join(cell["source"]), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if waiting := eval(code, namespace):
                await waiting

asyncio.run(main())
"""


def project(files, entry="main.py", provider="practice"):
    data = {"title": "Mon agent é", "extras": {"requirements": [], "modules": []}}
    return Project.from_job(
        Job("download", provider, files=files, entry=entry, data=data, uploads=DATA)
    )


def run(folder, *command, **variables):
    """With none of this machine's keys, and with uv on the path, which makes installing quick."""
    ours = ("_API_KEY", "_BASE_URL", "_MODEL", "_PROVIDER", "VIRTUAL_ENV", "PYTHONPATH", "BYTECODE")
    env = {name: value for name, value in os.environ.items() if not name.endswith(ours)}
    env["PATH"] = f"{Path(find_uv_bin()).parent}{os.pathsep}{env['PATH']}"
    return subprocess.run(
        command, cwd=folder, env=env | variables, capture_output=True, encoding="utf-8"
    )


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Unzips a project and runs it. Each lands where the last was, so one .venv serves."""
    downloads = tmp_path_factory.mktemp("my downloads")
    folder = downloads / "mon-agent-é"

    def unzip_and_start(project, env="", **variables):
        for old in folder.glob("[!.]*"):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        zipfile.ZipFile(io.BytesIO(build_zip(project))).extractall(downloads)
        (folder / ".env").unlink(missing_ok=True)
        if env:
            (folder / ".env").write_bytes(env.encode())
        assert "\n    python start.py\n" in (folder / "README.md").read_text("utf-8")
        # Without `site`, this Python has none of our packages.
        return run(folder, sys.executable, "-S", "start.py", **variables)

    return unzip_and_start


@pytest.fixture
def gemini():
    mock = MockProvider()
    with mock.on_loopback() as origin:
        mock.url = f"{origin}/v1beta/openai"
        yield mock


def assert_asked(gemini, times):
    asked = [(request.key, request.json["model"]) for request in gemini.posts]
    assert asked == [(KEY, GEMINI.default_model)] * times


def test_with_no_key_the_practice_model_answers_and_says_so(start):
    done = start(project(PLAIN))
    assert done.stdout == "From the script.\n" + ENDING, done.stderr
    assert PRACTICE_NOTICE in done.stderr


def test_a_project_for_the_device_model_says_how_to_start_it_and_uses_it(start):
    made, server = project(PLAIN, provider="device"), MockProvider()
    assert "llama-server -hf" in made.env_example() and "invalid" not in made.env_example()
    with server.on_loopback() as origin:
        done = start(made, made.env_example(), DEVICE_BASE_URL=origin)
    assert done.stdout.endswith(ENDING), done.stderr
    assert "Device model answers" in done.stderr and len(server.posts) == 3


@pytest.mark.parametrize("chosen", ["practice", "openai"])
def test_with_only_a_gemini_key_gemini_answers(start, gemini, chosen):
    made = project(PLAIN, provider=chosen)
    typed = f'\ufeffgemini_api_key = "{KEY}" \r\n'
    env = typed + made.env_example() if chosen == "openai" else typed
    done = start(made, env, GEMINI_BASE_URL=gemini.url)
    assert done.stdout.endswith(ENDING), done.stderr
    assert f"Gemini answers, with {GEMINI.default_model}." in done.stderr
    assert KEY not in done.stdout + done.stderr
    assert_asked(gemini, 3)


@pytest.mark.slow
def test_a_format_that_the_key_cannot_serve_is_explained(start, gemini):
    program = PROGRAMS["anthropic-loop/anthropic_loop/run.py"]
    made = project({file.name: file.text for file in program.files}, program.entry)
    done = start(made, f"GEMINI_API_KEY={KEY}", GEMINI_BASE_URL=gemini.url)
    assert_prints(done.stdout, EXPECTED["anthropic-loop/anthropic_loop/run.py"])
    assert PRACTICE_NOTICE in done.stderr
    assert "Gemini does not speak" in done.stderr
    assert_asked(gemini, 0)


@pytest.mark.slow
def test_a_program_with_our_file_names_runs_and_fails_in_its_own_words(start):
    files = {"start.py": "print(open('README.md').read())\n1 / 0\n", "README.md": "Mine"}
    done = start(project(files, "start.py"))
    assert (done.stdout, done.returncode) == ("Mine\n", 1)
    assert "ZeroDivisionError" in done.stderr
    assert "launcher" not in done.stderr


def test_a_notebook_runs_by_itself_and_again(tmp_path, gemini):
    book = build_notebook(project(PLAIN))
    assert "".join(json.loads(book)["cells"][-1]["source"]) == PLAIN["main.py"].rstrip()
    (tmp_path / "book.ipynb").write_bytes(book)
    run(tmp_path, find_uv_bin(), "venv", "--python", sys.executable, "kernel").check_returncode()
    python = shutil.which("python", path=next(tmp_path.glob("kernel/[bS]*/")))

    done = run(tmp_path, python, "-c", KERNEL)
    assert done.stdout == ("From the script.\n" + ENDING) * 2, done.stderr
    assert done.stderr.count(PRACTICE_NOTICE) == 2

    (tmp_path / ".env").write_text(f"GEMINI_API_KEY={KEY}\n")
    done = run(tmp_path, python, "-c", KERNEL, GEMINI_BASE_URL=gemini.url)
    assert done.stdout.endswith(ENDING), done.stderr
    assert_asked(gemini, 6)
