"""The package works in a clean environment, away from this checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from py_agent_site.locations import CACHE
from tests.builder.test_serve import get, started

ROOT = Path(__file__).parents[1]
BIN = "Scripts" if os.name == "nt" else "bin"


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """The checkout as it is now, with an author's keys lying in it."""
    generated = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".git", *generated))
    (tmp_path / "source/examples/.env").write_text("OPENAI_API_KEY=the-authors-own")
    return tmp_path / "source"


def install(requirement, venv):
    """Gives the names of all the packages that the environment then has."""
    uv = find_uv_bin()
    call(uv, "venv", "--allow-existing", "--python", sys.executable, venv)
    call(uv, "pip", "install", "--python", venv, "-c", "requirements.lock", requirement, cwd=ROOT)
    listed = json.loads(call(uv, "pip", "list", "--python", venv, "--format", "json"))
    return {package["name"] for package in listed}


@pytest.fixture
def environment(tmp_path):
    """On Linux the checkout's cache stands in for the user's, which saves making it all again."""
    CACHE.mkdir(exist_ok=True)
    if sys.platform != "linux":
        return None
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/py-agent-site").symlink_to(CACHE)
    uv_cache = call(find_uv_bin(), "cache", "dir").strip()
    return os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "UV_CACHE_DIR": uv_cache}


@pytest.mark.slow
def test_a_wheel_is_the_library_alone_and_with_its_extra_builds(source, tmp_path, environment):
    # The wheel is made from a source archive, so this also shows that the archive is whole.
    call(find_uv_bin(), "build", source, "--out-dir", tmp_path)
    [wheel], venv = tmp_path.glob("*.whl"), tmp_path / "venv"
    assert not install(str(wheel), venv) & {"jinja2", "playwright", "uv", "pytest", "langchain"}
    assert not list(venv.rglob(".env"))
    command = venv / BIN / "py-agent-site"
    refused = subprocess.run([command, "build"], capture_output=True, text=True)
    assert 'pip install ".[site]"' in refused.stderr

    install(f"py-agent[site] @ {wheel.as_uri()}", venv)
    call(command, "new", "my course", cwd=tmp_path)
    with (tmp_path / "my course/course.toml").open("a") as settings:
        settings.write('include = ["typed-tools", "glossary"]\n')
    call(command, "build", cwd=tmp_path / "my course", env=environment)
    out = tmp_path / "my course/_site"
    assert "10:00 to 14:00." in (out / "lessons/a-first-tool/index.html").read_text("utf-8")
    assert '".env"' in (out / "lessons/typed-tools/index.html").read_text("utf-8")
    assert list(out.glob("runtime/openai_memory-*.bin"))


@pytest.mark.slow
def test_an_install_from_git_serves(source, tmp_path, environment):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        call("git", *command, cwd=source)
    install(f"py-agent[site] @ git+{source.as_uri()}", tmp_path / "venv")
    command = tmp_path / "venv" / BIN / "py-agent-site"
    call(command, "new", tmp_path / "course")
    with started([command, "serve", tmp_path / "course", "--port", "0"], environment) as printed:
        assert "A first tool" in get(printed("Serving at").split()[2])
