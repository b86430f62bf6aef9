from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from py_agent_site.render.site import build_site
from tests.browser.cell_tools import save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import MockProvider
from tests.browser.small_course import serving_small_course
from tests.browsers import launch_chromium
from tests.servers import serving_folder

COURSE = Path(__file__).parents[2] / "site/course"
SUB_PATH = "some school/course"

# Generous, since nothing is timed here and CI machines can be slow.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / SUB_PATH
    build_site(COURSE, out)
    return out


@pytest.fixture(scope="session")
def site_url(site_dir):
    """Ends with a slash."""
    with serving_folder(site_dir.parents[1]) as origin:
        yield f"{origin}/{SUB_PATH.replace(' ', '%20')}/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as launched:
        yield launched


@pytest.fixture
def context(browser):
    # Playwright's routing does not see what a service worker fetches. Its own tests allow it.
    with browser.new_context(service_workers="block") as opened:
        yield opened


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def cell(page, site_url):
    """The playground's cell."""
    return playground(page, site_url)


@pytest.fixture
def course(tmp_path, monkeypatch, context):
    """A course with no Python that is served at `url`, and can be changed and built again."""
    save_data(context)
    with serving_small_course(tmp_path, monkeypatch) as served:
        yield served


@pytest.fixture
def server():
    """A model server on loopback, with real CORS unless the test also uses `internet`."""
    mock = MockProvider()
    with mock.on_loopback() as mock.origin:
        yield mock
