"""Caching: pages work offline, deploys never mix, and a bad cache costs only time."""

import threading
from functools import partial

import pytest
from playwright.sync_api import expect

from py_agent_site.render.site import build_site
from tests.browser.driver import Cell, Exercise, playground
from tests.course_folder import CourseFolder, cell
from tests.servers import PlainFiles, serving, serving_folder

KEPT = """async () => {
  const [name] = await caches.keys();
  return name ? (await (await caches.open(name)).keys()).map((request) => request.url) : [];
}"""


@pytest.fixture
def context(browser):
    with browser.new_context(service_workers="allow") as opened:
        yield opened


def wait_until_kept(page, *endings, absent=None):
    for _ in range(300):
        kept = page.evaluate(KEPT)
        if all(any(end in url for url in kept) for end in endings) and absent not in kept:
            return
        page.wait_for_timeout(200)
    raise AssertionError(kept)


def first_cell(page, url):
    page.goto(url)
    return Cell(page.get_by_test_id("cell").first)


def test_a_visited_lesson_runs_with_the_site_gone(page, site_dir):
    scripts = [file.name for file in site_dir.glob("assets/*")]
    with serving_folder(site_dir) as origin:
        lesson = f"{origin}/lessons/first-tool/"
        online = first_cell(page, lesson).run()
        wait_until_kept(page, lesson, "openai_memory", "/pyodide-", "/sandbox-", *scripts)
        wait_until_kept(page, "/py_agent-", "/py_agent_runner-")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert first_cell(page, lesson).run() == online
    exercise = Exercise(page)
    exercise.use_solution()
    exercise.check(verdict="passed")


def test_one_button_saves_the_whole_course(page, site_dir):
    with serving_folder(site_dir) as origin:
        page.goto(origin)
        page.get_by_role("button", name="Save the course for offline use").click()
        expect(page.locator("[data-save-status]")).to_contain_text("The whole course is saved")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert "110" in first_cell(page, f"{origin}/lessons/anthropic-loop/").run()
    assert playground(page, f"{origin}/").run("import shlex, requests\nprint(1)").strip() == "1"


def test_a_corrupt_cache_costs_only_time(page, site_url):
    assert playground(page, site_url).run("print('ran')").strip() == "ran"
    wait_until_kept(page, "playground/", "openai_memory", "/sandbox-")
    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      for (const request of await cache.keys()) await cache.put(request, new Response("junk"));
    }""")
    assert playground(page, site_url).run().strip() == "ran"


def test_a_new_deploy_never_mixes_with_the_old(page, tmp_path):
    course, out = tmp_path / "course", tmp_path / "out"
    (course / "examples").mkdir(parents=True)
    cell = '```cell\nexample = "which.py"\ntitle = "Which"\nrecord = false\n```\n'
    (course / "home.md").write_text(f"---\ntitle: Home\noverview: Hello.\n---\n\n{cell}")

    def deploy(name, accent):
        (course / "course.toml").write_text(f'title = "T"\nid = "t"\naccent = "{accent}"\n')
        (course / "examples/which.py").write_text(f"print('build {name}')\n")
        build_site(course, out)
        return next(out.glob("assets/accent-*")).name

    old_style = deploy("A", "#aa0000")
    with serving_folder(out) as origin:
        open_cell = first_cell(page, origin)
        assert open_cell.run().strip() == "build A"
        wait_until_kept(page, old_style)
        new_style = deploy("B", "#0000aa")
        assert open_cell.run().strip() == "build A"
        assert first_cell(page, origin).run().strip() == "build B"
        wait_until_kept(page, new_style, absent=f"{origin}/assets/{old_style}")
    assert first_cell(page, origin).run().strip() == "build B"


class Host:
    """Serves a small course. Its connection breaks in the middle of each file that `cuts` picks."""

    def __init__(self, folder):
        self.course = CourseFolder(folder / "course", folder / "out")
        self.cuts = lambda path: False
        self.intercepts = lambda path: None
        self.was_cut = threading.Event()

    def deploy(self, name, accent):
        self.course.settings(f'accent = "{accent}"')
        self.course.write("examples/which.py", f"print('build {name}')\n")
        for folder in ("01-one", "02-two"):
            self.course.lesson(cell("which.py", "record = false") + f"Zebra {name}.", folder)
        self.course.build()

    def serving(self):
        host = self

        class Handler(PlainFiles):
            def send_head(self):
                # Two builds can be made in one second, which is too close for a file's date.
                del self.headers["if-modified-since"]
                if status := host.intercepts(self.path):
                    return self.send_error(status, "Sign in")
                return super().send_head()

            def copyfile(self, source, target):
                body = source.read()
                if host.cuts(self.path):
                    body = body[: len(body) // 2]
                    host.was_cut.set()
                target.write(body)

        return serving(partial(Handler, directory=self.course.out))


def save_status(page):
    return page.locator("[data-save-status]")


def save_course(page, origin):
    page.goto(origin)
    page.get_by_role("button", name="Save the course for offline use").click()
    expect(save_status(page)).to_contain_text("The whole course is saved")


def run_with_the_site_gone(page, url):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    return first_cell(page, url).run().strip()


@pytest.mark.parametrize("cut", ["/assets/accent-", "/lessons/two/"])
def test_an_interrupted_update_leaves_the_old_course_whole(page, tmp_path, cut):
    host = Host(tmp_path)
    host.deploy("A", "#aa0000")
    old_style = next(host.course.out.glob("assets/accent-*")).name
    with host.serving() as origin:
        save_course(page, origin)
        host.deploy("B", "#0000aa")
        host.cuts = lambda path: path.startswith(cut)
        page.goto(f"{origin}/lessons/one/")
        expect(page.get_by_role("article")).to_contain_text("Zebra B")
        page.goto(origin)
        expect(save_status(page)).to_contain_text("the update did not finish")
        assert host.was_cut.is_set()

    for lesson in ("one", "two"):
        assert run_with_the_site_gone(page, f"{origin}/lessons/{lesson}/") == "build A"
    assert page.evaluate("name => fetch(name).then((r) => r.ok)", f"/assets/{old_style}")
    page.keyboard.press("Control+k")
    page.keyboard.type("zebra")
    expect(page.get_by_role("dialog").get_by_role("link").first).to_contain_text("Zebra A")


def test_a_sign_in_page_or_an_outage_never_takes_a_lessons_place(page, tmp_path):
    host = Host(tmp_path)
    host.deploy("A", "#aa0000")
    with host.serving() as origin:
        host.intercepts = lambda path: path.startswith("/lessons/two/?") and 200
        page.goto(origin)
        page.get_by_role("button", name="Save the course for offline use").click()
        expect(save_status(page)).to_contain_text("The course is not saved")
        host.intercepts = lambda path: None
        save_course(page, origin)
        host.intercepts = lambda path: 503
        page.goto(f"{origin}/lessons/two/")
        expect(page.get_by_role("article")).to_contain_text("Zebra A")


def test_saved_is_said_only_of_a_whole_course_and_an_update_goes_on(page, tmp_path):
    host = Host(tmp_path)
    host.deploy("A", "#aa0000")
    old_style = next(host.course.out.glob("assets/accent-*")).name
    with host.serving() as origin:
        # The record as the first release wrote it, with none of its files.
        page.goto(origin)
        page.evaluate("""async () => {
          const cache = await caches.open(`py-agent ${location.href}`);
          await cache.put("offline.json", Response.json({ "": 100 }));
        }""")
        host.cuts = lambda path: path.endswith(".bin")
        page.reload()
        expect(save_status(page)).to_contain_text("The course is not saved")
        host.cuts = lambda path: False
        save_course(page, origin)

        host.deploy("B", "#0000aa")
        page.reload()
        wait_until_kept(page, absent=f"{origin}/assets/{old_style}")
    assert run_with_the_site_gone(page, f"{origin}/lessons/two/") == "build B"
    page.goto(origin)
    expect(save_status(page)).to_contain_text("The whole course is saved")

    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      await cache.delete((await cache.keys()).find(({ url }) => url.endsWith(".bin")));
    }""")
    page.reload()
    expect(save_status(page)).to_contain_text("some files are missing")
