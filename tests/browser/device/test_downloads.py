"""Getting and keeping models. These use the 25 MB embedding model, which comes in two parts."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.cell_tools import ASK, axe_violations, save_data
from tests.browser.driver import playground
from tests.browsers import CLASSROOM
from tests.device.models import model_file

EMBED = """
    from openai import OpenAI
    print(len(OpenAI().embeddings.create(model="e", input="Hello").data[0].embedding))
"""


@pytest.fixture(autouse=True)
def device_is_chosen(context):
    save_data(context)
    context.add_init_script("try { localStorage.py_agent_provider = 'device' } catch {}")


class Settings:
    def __init__(self, page, url):
        self.cell = playground(page, url)
        self.page = page
        self.open()
        self.row = page.get_by_test_id("device-model").filter(has_text="embedding")
        self.failure = page.locator("#device-failure")

    def open(self):
        self.page.get_by_test_id("cell-model").click()

    def press(self, name):
        self.row.get_by_role("button", name=name).click()

    def expect_whole(self, is_whole=True):
        expect(self.row).to_have_attribute("data-whole", str(is_whole).lower())

    def add(self, file=None, address=None):
        if not self.page.get_by_label("The address of a GGUF file").is_visible():
            self.page.get_by_text("Add a model of your own").click()
        if file:
            return self.page.get_by_label("Or a GGUF file from disk").set_input_files(file)
        self.page.get_by_label("The address of a GGUF file").fill(address)
        self.page.keyboard.press("Enter")

    def run(self, code, state="done"):
        self.page.keyboard.press("Escape")
        return self.cell.run(code, state)


@pytest.fixture
def settings(page, host):
    return Settings(page, host.url)


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_cut_download_goes_on_after_a_reload(settings, host, knows_ranges):
    cuts = iter([9_000_000])
    host.tamper = lambda _, body: body[: next(cuts, 0)]
    host.knows_ranges = knows_ranges
    settings.press("Download the model")
    expect(settings.failure).to_contain_text("was cut off")
    assert axe_violations(settings.page, "dialog") == []

    host.tamper = None
    settings.page.reload()
    settings.open()
    expect(settings.row).to_contain_text("MB of it is here")
    settings.press("Resume")
    settings.expect_whole()
    # A browser drops what it had not yet handed over when the connection broke.
    assert 0 < int(host.fetches("/models/")[-2][1][6:-1]) <= 9_000_000
    assert settings.run(EMBED).strip() == "384"


def test_a_changed_file_is_not_kept(settings, host):
    host.tamper = lambda _, body: body[:-1] + bytes([body[-1] ^ 1])
    settings.press("Download the model")
    expect(settings.failure).to_contain_text("not the one that this course expects")
    expect(settings.row.get_by_role("button")).to_have_text(["Download the model"])


def test_two_tabs_download_once_and_either_can_cancel_or_delete(settings, host, context):
    other, may_go_on = Settings(context.new_page(), host.url), threading.Event()
    host.tamper = lambda path, body: body if "0000.bin" in path or may_go_on.wait(60) else b""
    other.expect_whole(False)
    settings.press("Download the model")
    expect(settings.row).to_contain_text("Downloading the model")
    other.press("Download the model")
    expect(other.row).to_contain_text("Waiting for another tab")
    while len(host.fetches("/models/")) < 2:
        settings.page.wait_for_timeout(50)
    settings.press("Cancel")
    expect(settings.row).to_contain_text("20 MB of it is here")
    may_go_on.set()
    other.expect_whole()
    assert sum("0000.bin" in path for path, _ in host.fetched) == 1
    other.press("Delete")
    expect(other.row.get_by_role("button")).to_have_text(["Download the model"])


def test_code_cannot_start_a_download(page, host):
    cell = playground(page, host.url)
    cell.start(EMBED)
    cell.button("Not now").click()
    assert "has not been downloaded" in cell.finish("error")  # The SDK's retries do not ask again.
    assert not host.fetches("/models/")


def test_a_full_disk(settings, host, context):
    quota = {"origin": host.url[:-1], "quotaSize": 12_000_000}
    context.new_cdp_session(settings.page).send("Storage.overrideQuotaForOrigin", quota)
    settings.press("Download the model")
    expect(settings.failure).to_contain_text("no room for the model")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }", "not private"),
        ("delete WebAssembly.Suspending", "cannot run the device model"),
    ],
)
def test_a_browser_that_lacks_something(page, host, script, words):
    page.add_init_script(script)
    expect(Settings(page, host.url).failure).to_contain_text(words)


def test_a_page_that_died_while_loading_says_so_once(settings):
    settings.press("Download the model")
    settings.expect_whole()
    settings.page.evaluate("sessionStorage['py_agent_device:loading'] = 'yes'")
    settings.page.keyboard.press("Escape")
    code = EMBED.replace("OpenAI()", "OpenAI(max_retries=0)")
    assert "too little free memory" in settings.cell.run(code, "error")
    assert settings.cell.run().strip() == "384"


def test_a_frame_that_ends_is_reported_and_replaced(settings):
    settings.press("Download the model")
    settings.expect_whole()
    settings.page.keyboard.press("Escape")
    many = EMBED.replace('"Hello"', '["Hello"] * 2000').replace("AI()", "AI(max_retries=0)")
    settings.cell.start(many)
    expect(settings.cell.output).to_contain_text("Embedding")
    settings.page.evaluate("document.querySelector('iframe[title=\"Device model\"]').remove()")
    assert "The browser ended the device model" in settings.cell.finish("error")
    assert settings.cell.run(EMBED).strip() == "384"


def test_files_from_disk_that_cannot_serve(settings, tmp_path):
    (tmp_path / "notes.gguf").write_text("<html>Sign in</html>")
    settings.add(tmp_path / "notes.gguf")
    expect(settings.failure).to_contain_text("notes.gguf is not a GGUF file")
    expect(settings.page.get_by_role("radio", name="notes")).to_have_count(0)

    (tmp_path / "cut.gguf").write_bytes(model_file("vision").read_bytes()[:5_000_000])
    settings.add(tmp_path / "cut.gguf")
    expect(settings.page.get_by_role("radio", name="cut")).to_be_checked()
    assert "cut could not be loaded" in settings.run(ASK, "error")


def test_a_model_by_address_that_has_no_place_for_tools(settings, host):
    shutil.copy(model_file("vision"), host.folder / "models/Plain.gguf")
    settings.add(address=f"{host.url}missing.gguf")
    expect(settings.failure).to_contain_text("HTTP 404")
    settings.add(address=f' "{host.url}models/Plain.gguf" ')
    expect(settings.page.get_by_role("radio", name="Plain")).to_be_checked()
    assert not host.fetches("/models/")
    settings.page.get_by_role("button", name="Download the model: Plain").click()
    expect(settings.page.get_by_role("button", name="Delete: Plain")).to_be_visible()
    code = "from py_agent import Agent, tools\nAgent(tools=[tools.calculator]).run('1 + 1?')"
    assert "has no place for tools" in settings.run(code, "error")


def test_it_works_in_a_classroom_on_plain_http(page, host):
    cell = playground(page, host.url.replace("127.0.0.1", CLASSROOM))
    cell.start(EMBED)
    cell.button("Download the model").click()
    assert cell.finish().strip() == "384"
