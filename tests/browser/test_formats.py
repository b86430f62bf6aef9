"""What an earlier release stored opens whole. The samples are in tests/formats/."""

import base64
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from py_agent import Agent

from py_agent_site.render import assets
from tests.browser.cell_tools import expect_code, open_tab, save_data
from tests.browser.driver import Cell, playground
from tests.browser.work_tools import button, pick, saved_by
from tests.course_folder import QUIZ, CourseFolder, cell, no_runtime
from tests.servers import serving_folder

RELEASES = sorted((Path(__file__).parents[1] / "formats").glob("*/"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)

RESTORE = """async ({ local, session, uploads }) => {
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
  const opening = indexedDB.open(uploads.database, uploads.version);
  opening.onupgradeneeded = () => {
    const table = opening.result.createObjectStore(uploads.table);
    for (const [id, content] of Object.entries(uploads.rows)) table.put(content, id);
  };
  await new Promise((opened) => { opening.onsuccess = opened; });
  opening.result.close();
}"""


def build_the_course(home):
    """The course on which the samples were made."""
    course = CourseFolder(home / "source", home / "out")
    course.write("examples/hello.py", "print('Hello')\n")
    course.lesson(cell("hello.py", "record = false"))
    course.write("lessons/01-one/quiz.toml", QUIZ)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assets, "build_runtime", no_runtime)
        return course.build().out


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving_folder(build_the_course(tmp_path_factory.mktemp("formats"))) as origin:
        yield f"{origin}/"


@pytest.fixture
def page(context, url):
    save_data(context)
    opened = context.new_page()
    opened.goto(url)
    return opened


def expect_all_the_work(page, url):
    page.goto(url)
    expect(page.locator("[data-progress-text]")).to_have_text("1 of 1 complete")
    page.goto(f"{url}lessons/one/")
    expect_code(Cell(page.get_by_test_id("cell")), "print('Zoë 🙂')")
    expect(page.get_by_role("button", name="Your program", pressed=True)).to_be_visible()
    project = playground(page, url)
    expect_code(project, "import tools")
    open_tab(project, "tools.py")
    expect_code(project, "ANSWER = 42")
    button(page, "Your work").click()
    exported = json.loads(saved_by(button(page, "Export")).read_bytes())
    assert list(map(base64.b64decode, exported["uploads"].values())) == [bytes(range(256))]
    assert exported["items"]["exercises:one/first"]["value"] is True
    page.keyboard.press("Escape")


@each_release
def test_a_browsers_storage(page, url, release):
    page.evaluate(RESTORE, json.loads((release / "browser.json").read_bytes()))
    expect_all_the_work(page, url)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_title("Settings", exact=True).click()
    settings = page.get_by_role("dialog")
    expect(settings).to_contain_text("In use: Local server (qwen3)")
    expect(page.get_by_label("Base URL")).to_have_value("http://lab.invalid/v1")
    expect(settings.get_by_text("Saved in this browser.")).to_be_visible()
    expect(settings.get_by_text("Key saved")).to_have_count(2)
    page.goto(f"{url}lessons/one/")
    button(page, "Ask about this lesson").click()
    expect(page.get_by_test_id("tutor")).to_contain_text("What is a tool?")


@each_release
def test_an_export(page, url, release):
    button(page, "Your work").click()
    pick(button(page, "Import"), {"work.json": (release / "export.json").read_bytes()})
    expect(page.get_by_role("dialog")).to_contain_text("Imported")
    expect_all_the_work(page, url)


@each_release
def test_a_share_link(page, url, release):
    page.goto(f"{url}playground/{(release / 'link.txt').read_text().strip()}")
    shared = Cell(page.get_by_test_id("cell"))
    expect(shared.locator).to_contain_text("data.bin")
    open_tab(shared, "main.py")
    expect_code(shared, "import tools")
    open_tab(shared, "tools.py")
    expect_code(shared, "ANSWER = 42")


@each_release
def test_a_conversation(release, tmp_path):
    agent = Agent(model="practice")
    agent.load_memory(release / "conversation.json")
    assert [entry["role"] for entry in agent.chat_history] == [
        "user",
        "assistant",
        "tool",
        "assistant",
    ]
    agent.save_memory(tmp_path / "again.json")
    assert "signed-by-the-provider" in (tmp_path / "again.json").read_text("utf-8")
    assert agent.run("Hello").output
