import json
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest
from py_agent.failures import SHORTEST_SECRET
from py_agent.providers import PROVIDERS

from tests.browser.mock_provider import MockProvider
from tests.servers import serving_folder

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def harness_dir(tmp_path_factory):
    out = tmp_path_factory.mktemp("harness")
    bundle = ["npx", "esbuild", "harness.js", "--bundle", "--log-level=error", f"--outdir={out}"]
    subprocess.run(bundle, cwd=HERE, check=True)
    providers = {id: asdict(row) for id, row in PROVIDERS.items()}
    site = json.dumps(
        {"providers": providers, "defaultProvider": "practice", "shortestSecret": SHORTEST_SECRET}
    )
    (out / "index.html").write_text(
        f'<meta charset="utf-8"><script id="site" type="application/json">{site}</script>'
        '<script src="harness.js"></script>'
    )
    return out


@pytest.fixture(scope="session")
def harness_url(harness_dir):
    with serving_folder(harness_dir) as origin:
        yield origin


@pytest.fixture
def bare(page, harness_url):
    """A page with nothing but harness.js."""
    page.goto(harness_url)
    return page


@pytest.fixture
def internet(context):
    """Answers for every provider, and for any other host."""
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    return mock


@pytest.fixture
def elsewhere():
    """A server that would take anything, and that no key may reach."""
    mock = MockProvider()
    with mock.on_loopback("*, authorization") as mock.origin:
        yield mock
