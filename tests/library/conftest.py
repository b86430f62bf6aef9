import asyncio
import os
from types import SimpleNamespace

import pytest
from py_agent.models import retries

from tests.library.server import PROVIDER_OF, Handler, Provider
from tests.servers import serving


@pytest.fixture(autouse=True)
def nothing_set_up(monkeypatch, tmp_path):
    """No test may find a real key, in the environment or in a .env file."""
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL", "_MODEL", "PY_AGENT_PROVIDER")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHON_DOTENV_DISABLED", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def origin():
    with serving(Handler) as url:
        yield url


@pytest.fixture
def speaking(origin, monkeypatch):
    def start(format):
        monkeypatch.setattr(Handler, "provider", Provider(f"{origin}/v1", format))
        return Handler.provider

    return start


@pytest.fixture(params=PROVIDER_OF)
def provider(request, speaking):
    """One provider for each wire format."""
    return speaking(request.param)


@pytest.fixture
def chat(speaking):
    """For what the format has no bearing on."""
    return speaking("chat")


@pytest.fixture(params=["run", "arun", "stream", "astream"])
def run(request):
    """Each way to run an agent, as a function from an agent and a text to the result."""

    async def astream(agent, text):
        return [event async for event in agent.astream(text)][-1]

    return {
        "run": lambda agent, text: agent.run(text),
        "arun": lambda agent, text: asyncio.run(agent.arun(text)),
        "stream": lambda agent, text: list(agent.stream(text))[-1],
        "astream": lambda agent, text: asyncio.run(astream(agent, text)),
    }[request.param]


@pytest.fixture
def waits(monkeypatch):
    """The seconds that sync runs were to sleep for, and did not."""
    seconds = []
    monkeypatch.setattr(retries, "time", SimpleNamespace(sleep=seconds.append))
    return seconds
