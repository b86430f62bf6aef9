"""The limits in docs/limits.md, each tried at its value and just past it."""

import random

from playwright.sync_api import expect

from tests.browser.cell_tools import expect_code, save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import use_server
from tests.browser.test_share import follow, fragment
from tests.browser.test_work import bring_in, stored, work_file
from tests.browser.work_tools import add_file, expect_alert, new_project, open_files, pick

ASKS = """
    import httpx2, os
    url = os.environ[os.environ["PY_AGENT_PROVIDER"].upper() + "_BASE_URL"] + "/chat/completions"
    with httpx2.Client() as client:
        for _ in range({}):
            client.post(url, json=dict(model="m", messages=[dict(role="user", content="Hi")]))
"""


def test_output(cell):
    assert cell.run("print('x ' * 99_000, end='')") == "x " * 99_000
    assert "left out" in cell.run("print('x ' * 120_000)")
    output = cell.run("for n in range(1_000_000):\n    print(n)", timeout=180_000)
    assert "left out" in output
    assert output.split()[:2] + output.split()[-1:] == ["0", "1", "999999"]


def test_requests_in_a_trace(cell):
    cell.run(ASKS.format(1000) + "    print('all traced')\n" + ASKS.format(1), timeout=180_000)
    expect(cell.output).to_have_text("all traced The trace shows only the first 1000 requests.")
    expect(cell.calls).to_have_count(1000)


def test_live_requests(cell, server):
    use_server(cell.page, f"{server.origin}/v1")
    cell.run(ASKS.format(25))
    cell.start(ASKS.format(26))
    cell.expect_state("waiting")
    assert len(server.posts) == 50


def test_a_link(context, page, site_url):
    save_data(context)
    cell = playground(page, site_url)
    wrapping = len(
        '{"title": "Sent", "entry": "main.py", "files": [{"name": "main.py", "text": ""}]}'
    )

    def unpacking_to(size):
        return fragment({"main.py": "'large'".ljust(size - wrapping)})

    def with_files(count):
        return fragment({"main.py": "'many'"} | {f"{n}.py": "" for n in range(count - 1)})

    noise = fragment({"main.py": f"'long' # {random.Random(0).randbytes(129_000).hex()}"})
    assert 190_000 < len(noise) <= 200_000
    for at, past, code, message in [
        (unpacking_to(1_000_000), unpacking_to(1_000_001), "large", "more than a link may"),
        (with_files(100), with_files(101), "many", "more than a link may"),
        (noise.ljust(200_000, "."), noise.ljust(200_001, "."), "long", "more than a link may"),
    ]:
        follow(cell, at)
        expect_code(cell, code)
        follow(cell, past)
        expect_alert(cell, message)


def test_uploads(context, page, site_url, tmp_path):
    save_data(context)
    cell = playground(page, site_url)
    new_project(cell, "Empty project")
    open_files(cell)
    with (tmp_path / "data.bin").open("wb") as data:
        data.truncate(50_000_000)
    cell.locator.locator("input[type=file]").set_input_files(tmp_path / "data.bin")
    expect_alert(cell, "Uploaded data.bin")
    for files, message in [
        ({"one.bin": b"1"}, "past 50 MB"),
        ({"past.py": b"#\n" * 500_000 + b"#"}, "over 1 MB"),
        ({"at.py": b"#\n" * 500_000}, "Uploaded at.py"),
        ({"n" * 198 + ".py": b""}, "up to 200 characters"),
        ({"n" * 197 + ".py": b""}, "Uploaded nnn"),
    ]:
        pick(cell.button("Upload"), files)
        expect_alert(cell, message)
    present = 5  # These three, main.py and .env.
    pick(cell.button("Upload"), {f"{n}.py": b"" for n in range(100 - present)})
    expect_alert(cell, "Uploaded 0.py")
    add_file(cell, "more.py")
    expect_alert(cell, "can have 100 files")


def test_an_import(page, site_url):
    def items(count):
        return work_file({f"completed:{n}": {"version": 1, "value": True} for n in range(count)})

    page.goto(f"{site_url}finished/")
    bring_in(page, items(20_001), "more than 20,000 items")
    nested = work_file({"later:x": {"version": 1, "value": "deep"}})
    bring_in(page, nested.replace(b'"deep"', b"[" * 500_000 + b"]" * 500_000), "damaged")
    assert stored(page) == {}
    bring_in(page, items(20_000), "Imported")
    assert sum(":completed:" in name for name in stored(page)) == 20_000
