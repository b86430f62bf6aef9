"""Share links: what goes into one, and what opening one does."""

import base64
import json
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.cell_tools import ASK, axe_violations, expect_code, open_tab, save_data
from tests.browser.driver import playground
from tests.browser.mock_provider import MockProvider, store


@pytest.fixture
def cell(context, page, site_url):
    save_data(context)
    return playground(page, site_url)


def share(cell):
    cell.button("Share").click()
    return cell.locator.get_by_test_id("share-url").input_value()


def files_in(url):
    data = url.partition("#code=1.")[2]
    payload = json.loads(zlib.decompress(base64.urlsafe_b64decode(data + "==")))
    return {file["name"]: file["text"] for file in payload["files"]}


def fragment(files, title="Sent", version=1):
    listed = [{"name": name, "text": text} for name, text in files.items()]
    payload = json.dumps({"title": title, "entry": "main.py", "files": listed})
    data = base64.urlsafe_b64encode(zlib.compress(payload.encode())).decode().rstrip("=")
    return f"#code={version}.{data}"


def follow(cell, fragment):
    cell.page.evaluate("fragment => { location.hash = fragment }", fragment)


def test_a_link_neither_runs_nor_replaces_saved_work_nor_spends_a_key(context, cell):
    mock = MockProvider()
    mock.answer_for_the_internet(context)
    cell.set_code(ASK)
    url = share(cell)
    assert axe_violations(cell.page) == []
    cell.set_code("print('my own')")
    expect(cell.locator.get_by_test_id("share-url")).to_have_count(0)
    store(cell.page, py_agent_provider="openai", openai_api_key="a-key-for-these-tests")

    cell.page.goto(url)
    expect_code(cell, "answered")
    cell.expect_state("idle")
    assert cell.run() == "answered\n"
    assert mock.seen == []
    cell.button("Use OpenAI").click()
    cell.run()
    assert len(mock.posts) == 1

    cell.set_code("print('my changes to it')")
    cell.page.reload()
    expect_code(cell, "my changes to it")
    expect(cell.locator.get_by_test_id("cell-model")).to_contain_text("Practice model")
    cell.locator.get_by_role("link", name="Back to my playground").click()
    expect_code(cell, "my own")


def test_a_link_holds_no_key(cell):
    secrets = [
        "saved-in-settings",
        "sk-proj-Abc123_def456-ghi789jkl",
        "AQ.Ab8RN6abcdefghij.klmnop",
        "0123456789abcdef0123",
        "correct horse battery",
        "commented-out",
        "0f3a9c7e51b2d8460f3a9c7e",
    ]
    store(cell.page, anthropic_api_key=secrets[0])
    cell.set_code(
        f'a = "{secrets[0]}"\n# {secrets[1]}\nb = "key={secrets[2]}"\n'
        f'f(api_key="{secrets[3]}")\nc = "{secrets[4]}"\ntask-list-for-the-week-of-2027\n'
        f'TOKEN = "{secrets[6]}"\n'
    )
    open_tab(cell, ".env")
    cell.set_code(f'export Db_Password = "{secrets[4]}"\n# MY_TOKEN={secrets[5]}\nMAX_TOKENS=50\n')

    files = files_in(share(cell))
    shared = "".join(files.values())
    assert [secret for secret in secrets if secret in shared] == []
    assert "task-list-for-the-week-of-2027" in shared
    assert "MAX_TOKENS=50" in files[".env"]
    expect(cell.locator.get_by_role("alert").last).to_contain_text("was removed")
    expect_code(cell, secrets[4])


def test_a_bad_link_says_what_is_wrong(cell):
    cell.set_code("print('my own')")
    good = fragment({"main.py": "print('shared')"})
    for link, message in [
        (good[:-3], "incomplete or damaged"),
        (fragment({"main.py": ""}, version=2), "newer version"),
        ("#code=", "incomplete or damaged"),
        (fragment({"main.py": "#" * 60_000_000}), "more than a link may"),
        (fragment({"main.py": "", "../up.py": ""}), "incomplete or damaged"),
        ("#code=1." + "A" * 300_000, "more than a link may"),
        (fragment({"main.py": 5}), "incomplete or damaged"),
    ]:
        follow(cell, link)
        expect(cell.locator.get_by_role("alert")).to_contain_text(message)
        expect_code(cell, "my own")

    follow(cell, f"{good[:30]} {good[30:]}).")
    expect_code(cell, "print('shared')")


def test_any_text_comes_through_a_link_unchanged(cell):
    numbers = iter(range(1000))

    @settings(
        derandomize=True, deadline=None, max_examples=12, suppress_health_check=list(HealthCheck)
    )
    @given(st.text(st.characters(codec="utf-8")))
    def check(text):
        title = f"<i>Link {next(numbers)}</i>"
        follow(cell, fragment({"main.py": text, "data/notes.txt": text}, title))
        expect(cell.locator.get_by_text(title)).to_be_visible()
        files = files_in(share(cell))
        assert files["main.py"] == files["data/notes.txt"] == text

    check()
