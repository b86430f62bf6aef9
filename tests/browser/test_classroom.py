"""A teacher's own course, on computers that a class shares."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Barrier, Thread

import pytest
from playwright.sync_api import expect

from py_agent_site.commands.new import new_course
from py_agent_site.commands.preview import Preview, listen
from py_agent_site.render.site import build_site
from tests.browser.cell_tools import expect_code, save_data
from tests.browser.driver import Cell, playground
from tests.browser.mock_provider import MockProvider, store
from tests.browser.work_tools import button, new_project, page_violations, saved_by, upload
from tests.course_folder import CourseFolder
from tests.servers import serving_folder

KEY = "secret-of-this-learner"
EVERYTHING_STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """The course that `new` starts, with every option set, behind the server that `serve` runs."""
    home, mock = tmp_path_factory.mktemp("room"), MockProvider()
    new_course(home / "Année 9")
    with mock.on_loopback() as origin:
        with (home / "Année 9/course.toml").open("a", encoding="utf-8") as settings:
            settings.write(
                f'server = "{origin}"\nmodel = "mock-large"\nshared_computers = true\n'
                'packages = ["tabulate==0.9.0"]\ninclude = ["02-first-tool"]\n'
            )
        build_site(home / "Année 9", home / "out")
        preview = Preview(home / "out")
        preview.announce("")
        with listen(preview, "127.0.0.1", 0) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            mock.url, mock.port = server.address, server.server_address[1]
            mock.out = home / "out"
            yield mock
            server.shutdown()


def test_the_teachers_server_and_packages_need_no_setting_up(page, room):
    page.goto(f"{room.url}lessons/a-first-tool/")
    cell = Cell(page.get_by_test_id("cell").first)
    cell.run()
    assert {(post.path, post.json["model"]) for post in room.posts} == {
        ("/v1/chat/completions", "mock-large")
    }
    output = cell.run("""
        import importlib.metadata, tabulate, yaml
        print(tabulate.tabulate([[6, 7]], tablefmt="plain"))
        print(importlib.metadata.version("tabulate"), importlib.metadata.version("openai")[0])
    """)
    assert output.split() == ["6", "7", "0.9.0", "3"]
    cell.button("Download").click()
    with zipfile.ZipFile(saved_by(cell.button("Project (.zip)"))) as project:
        [listed] = [name for name in project.namelist() if name.endswith("/requirements.txt")]
        assert b"\ntabulate==0.9.0\n" in project.read(listed)

    page.goto(f"{room.url}check/")
    button(page, "Send one request to Local server").click()
    expect(page.locator(".check")).to_contain_text("Local server answered, with mock-large.")
    assert page_violations(page) == []

    page.get_by_title("Settings", exact=True).click()
    page.get_by_role("radio", name="Practice model").check()
    button(page, "Use the practice model").click()
    page.reload()
    expect(page.get_by_title("Settings", exact=True)).to_contain_text("Practice model")


def save_key(page):
    page.get_by_title("Settings", exact=True).click()
    page.get_by_role("radio", name="Gemini").check()
    page.get_by_label("API key").fill(KEY)
    expect(page.get_by_label("Keep it in this tab only")).to_be_disabled()
    button(page, "Save and use Gemini").click()
    button(page, "Close").click()


def test_finishing_exports_then_erases_in_every_tab(context, room):
    save_data(context)
    MockProvider().answer_for_the_internet(context)
    page, other, away = context.new_page(), context.new_page(), context.new_page()
    cell = playground(page, room.url)
    store(page, openai_api_key="left-by-someone", py_agent_provider="openai")
    store(page, **{"py_agent:another-course:completed:one": '{"version": 1, "value": true}'})
    expect(page.get_by_title("Settings", exact=True)).to_contain_text("OpenAI: no key")
    save_key(page)
    assert page.evaluate("[localStorage.gemini_api_key, sessionStorage.gemini_api_key]") == [
        None,
        KEY,
    ]
    new_project(cell, "Empty project")
    upload(cell, {"marks.csv": b"ada,9"})
    cell.set_code("'my homework'")
    for tab in (other, away):
        tab.goto(room.url)
        tab.evaluate(f"sessionStorage.gemini_api_key = '{KEY}'")
    away.goto(f"{room.url}llms.txt")

    button(page, "Finish on this computer").click()
    expect(page.get_by_role("dialog", name="Finish on this computer")).to_be_visible()
    expect(button(page, "Erase without exporting")).to_be_visible()
    assert page_violations(page) == []
    exported = json.loads(saved_by(button(page, "Export")).read_bytes())
    assert "my homework" in str(exported["items"])
    assert len(exported["uploads"]) == 1
    button(page, "Erase keys and work").click()

    for tab in (page, other):
        expect(tab.get_by_role("heading", name="Finished")).to_be_visible()
    away.go_back()
    expect(away.get_by_title("Settings", exact=True)).to_contain_text("Local server")
    for tab in (page, other, away):
        names = {name for area in json.loads(tab.evaluate(EVERYTHING_STORED)) for name in area}
        assert names == {"py_agent_settings:finished", "py_agent:another-course:completed:one"}
    assert not page.evaluate("""() => new Promise((resolve) => {
      indexedDB.open("py_agent:annee-9:uploads").onsuccess = ({target}) => {
        const counting = target.result.transaction("uploads").objectStore("uploads").count();
        counting.onsuccess = () => resolve(counting.result);
      };
    })""")
    expect_code(playground(page, room.url), "opening_hours")


def test_anyone_can_say_that_a_computer_is_shared(page, site_url):
    page.goto(f"{site_url}finished/")
    store(page, gemini_api_key=KEY, py_agent_provider="gemini")
    expect(button(page, "Finish on this computer")).to_have_count(0)
    button(page, "Your work").click()
    page.get_by_label("This is a shared computer").check()
    button(page, "Close").click()
    expect(button(page, "Finish on this computer")).to_be_visible()
    expect(page.get_by_title("Settings", exact=True)).to_have_text("Settings: Gemini")
    assert KEY not in page.evaluate("JSON.stringify({...localStorage})")


def test_data_that_cannot_be_erased_is_owned_up_to_and_the_keys_still_go(page, room):
    page.goto(f"{room.url}finished/")
    page.evaluate(f"sessionStorage.gemini_api_key = '{KEY}'")
    page.evaluate("IDBFactory.prototype.open = () => { throw new Error('Disk fault.') }; 0")
    button(page, "Finish on this computer").click()
    button(page, "Erase keys and work").click()
    expect(page.get_by_role("dialog")).to_contain_text("Not everything was erased: Disk fault.")
    assert KEY not in page.evaluate(EVERYTHING_STORED)


def test_a_teachers_provider_is_suggested_and_never_spends_a_key_unasked(page, tmp_path):
    course = CourseFolder(tmp_path / "course", tmp_path / "out")
    course.settings('provider = "OpenAI"', 'model = "gpt-6-sol"')
    with serving_folder(course.build().out) as origin:
        page.goto(origin)
        store(page, openai_api_key=KEY)
        expect(page.get_by_title("Settings", exact=True)).to_contain_text("Practice model")
        page.get_by_title("Settings", exact=True).click()
        button(page, "Use OpenAI").click()
        page.get_by_title("Settings", exact=True).click()
        expect(page.get_by_role("dialog")).to_contain_text("In use: OpenAI (gpt-6-sol)")


def test_forty_first_visits_at_once(room):
    first = ("worker-", "pyodide-", "_pydantic_core-", "jiter-", "openai_memory-", "sandbox-")
    runtime = [file for file in room.out.glob("runtime/*") if file.name.startswith(first)]
    files = [*room.out.glob("assets/*"), *runtime]
    assert sum(file.stat().st_size for file in files) > 10_000_000
    together = Barrier(40 * 6)

    def fetch_share(number):
        """A browser has six connections to a host, and keeps each open."""
        connection = HTTPConnection("127.0.0.1", room.port, timeout=120)
        together.wait()
        for file in files[number % 6 :: 6]:
            connection.request("GET", f"/{file.relative_to(room.out).as_posix()}")
            assert len(connection.getresponse().read()) == file.stat().st_size
        return connection

    with ThreadPoolExecutor(together.parties) as pool:
        for connection in list(pool.map(fetch_share, range(together.parties))):
            connection.close()
