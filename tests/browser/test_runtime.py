"""How Python is loaded, and that a restored interpreter cannot be told from a new one."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Cell, force_ordinary_boot, playground, runtime_files

FRESH = """
    import logging, os, random, secrets, tempfile, time, uuid
    from datetime import datetime
    from py_agent import Agent

    print(random.random(), uuid.uuid4(), secrets.token_hex(), tempfile.mktemp(), Agent)
    print(time.time())
    print(logging.LogRecord("", 0, "", 0, "", (), None).relativeCreated)
    print(time.tzname[0], time.timezone, datetime.now().astimezone().strftime("%z %Z"))
    print(sorted(name for name in os.environ if "BASE_URL" in name))
"""


def test_chance_clocks_and_the_time_zone_are_not_frozen(browser, site_url):
    with browser.new_context(timezone_id="Asia/Kolkata", service_workers="block") as context:
        cell = playground(context.new_page(), site_url)
        before = datetime.now().timestamp()
        first, second = cell.run(FRESH).splitlines(), cell.run().splitlines()
    assert all(a != b for a, b in zip(first[0].split()[:4], second[0].split()[:4], strict=True))
    assert before - 1 < float(first[1]) < float(second[1]) < datetime.now().timestamp() + 1
    assert 0 <= float(first[2]) < (float(first[1]) - before + 30) * 1000
    assert first[3] == "UTC+0530 -19800 +0530 UTC+0530"
    assert first[4] == "['DEVICE_BASE_URL', 'LOCAL_BASE_URL', 'PRACTICE_BASE_URL']"


LATE = """
    import csv, gzip, importlib.metadata, importlib.resources, inspect, json, sqlite3, traceback
    import xml.dom.minidom, zoneinfo
    import anthropic, openai
    from openai.types import FileObject
    from anthropic.types.beta import BetaDream

    print(sqlite3.connect(":memory:").execute("select 6 * 7").fetchone()[0])
    print(zoneinfo.ZoneInfo("Europe/Oslo"), importlib.metadata.version("openai") == openai.VERSION)
    print("def copy(" in inspect.getsource(openai.OpenAI.copy))
    print(type(openai.OpenAI().fine_tuning.jobs).__name__, anthropic.beta_tool.__name__)
    try:
        json.loads("{")
    except ValueError:
        print("raw_decode(s" in traceback.format_exc())
"""


@pytest.mark.parametrize("boot", ["snapshot", pytest.param("ordinary", marks=pytest.mark.slow)])
def test_whatever_the_snapshot_left_out_still_loads(context, site_url, boot):
    if boot == "ordinary":
        force_ordinary_boot(context)
    cell = playground(context.new_page(), site_url)
    restored = cell.run("import sys\nprint('openai' in sys.modules)").strip()
    assert restored == str(boot == "snapshot")
    output = cell.run(LATE, timeout=180_000)
    assert output.splitlines() == ["42", "Europe/Oslo True", "True", "Jobs beta_tool", "True"]


def test_a_page_fetches_only_what_its_cells_need(page, site_url):
    fetched = runtime_files(page)
    page.goto(site_url)
    Cell(page.get_by_test_id("cell").first).run()
    assert sorted(fetched) == ["_pydantic_core", "jiter", "openai_memory", "pyodide", "worker"]


def test_python_waits_for_run_when_the_visitor_saves_data(page, site_url):
    page.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    fetched = runtime_files(page)
    cell = playground(page, site_url)
    cell.set_code("print('ran')")
    assert not fetched
    assert cell.run().strip() == "ran"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda whole: {"status": 503}, "got HTTP 503"),
        (lambda whole: {"body": whole[:-999]}, "cut short or damaged"),
        (lambda whole: {"body": whole[:99] + bytes(99) + whole[198:]}, "cut short or damaged"),
    ],
    ids=["refused", "cut", "corrupt"],
)
def test_a_failed_load_says_why_and_retry_works(page, site_url, site_dir, reply, cause):
    [file] = site_dir.glob("runtime/worker-*.bin")
    page.route(f"**/{file.name}", lambda route: route.fulfill(**reply(file.read_bytes())))
    cell = playground(page, site_url)
    cell.run("print('ran')", state="error")
    expect(cell.locator).to_contain_text(cause)
    page.unroute_all()
    cell.button("Retry").click()
    assert cell.finish().strip() == "ran"
