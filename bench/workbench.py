"""A long trace, grading and search on our own course, each beside a smaller job of its kind."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bench.network import Link, file_host
from bench.sites import ROOT
from py_agent_site.render.site import build_site
from tests.browsers import chromium_on_path

STEPS = """\
from py_agent import Agent
agent = Agent()
for number in range({}):
    agent.run(f"Question {{number}}")
"""

ENDED = "/done|error/.test(cell.dataset.state)"


def _timed(page: Page, cell: str, action: str, ended: str) -> float:
    """Seconds from `action` until the frame in which `ended` is true has been drawn."""
    time.sleep(2)  # The spare interpreter boots meanwhile, as it does while a learner reads.
    script = f"""async (cell) => {{
        const press = (name) => [...cell.querySelectorAll("button")]
            .findLast((button) => button.textContent.trim() === name).click();
        const start = performance.now();
        {action};
        await new Promise(requestAnimationFrame);
        await stopwatch.until(() => {ended});
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        return (performance.now() - start) / 1000;
    }}"""
    return float(page.locator(cell).first.evaluate(script))


def _trace(page: Page, url: str) -> dict[str, tuple[float, float]]:
    page.goto(f"{url}/playground/")
    runs, opens = [], []
    for steps in (200, 20):
        page.get_by_role("textbox", name="Python code").fill(STEPS.format(steps))
        runs.append(_timed(page, ".cell", "press('Run')", ENDED) / steps)
        last = "[...cell.querySelectorAll('[data-testid=trace-call]')].at(-1)"
        json = (
            f"[...{last}.querySelectorAll('button, summary')].find(b => /JSON/.test(b.textContent))"
        )
        shown = "cell.querySelector('[data-testid=trace-request]')"
        opens.append(_timed(page, ".cell", f"{json}.click()", shown))
    return {
        "Run and draw one step of 200, against one of 20": (runs[0], runs[1]),
        "Open the JSON of step 200, against step 20": (opens[0], opens[1]),
    }


def _grading(page: Page, url: str) -> dict[str, tuple[float, float]]:
    page.goto(f"{url}/lessons/first-tool/")
    page.get_by_text("A solution").click()
    page.get_by_role("button", name="Replace my code with this").click()
    cell = ".cell[data-exercise]"
    run = _timed(page, cell, "press('Run')", ENDED)
    check = _timed(page, cell, "press('Check')", "cell.querySelector('[data-verdict=passed]')")
    return {"Check an exercise of four scenarios, against running it once": (check, run)}


def _search(page: Page, url: str) -> dict[str, tuple[float, float]]:
    page.goto(f"{url}/lessons/first-tool/")
    load = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd") / 1000
    type_in = """document.querySelector("[data-open-search]").click();
        const field = cell.querySelector("input");
        field.value = "memory";
        field.dispatchEvent(new Event("input", { bubbles: true }))"""
    first = _timed(page, "#search", type_in, "cell.querySelector('li')")
    return {"First search, with its index to load, against loading a lesson": (first, load)}


def main(repeats: int) -> None:
    measures: list[Callable[[Page, str], dict[str, tuple[float, float]]]]
    measures = [_trace, _grading, _search]
    rows: dict[str, list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(ROOT / "site/course", Path(scratch))
        browser = playwright.chromium.launch(executable_path=chromium_on_path())
        with file_host(Path(scratch), Link()) as url, browser:
            for measure in measures * repeats:
                with browser.new_context(service_workers="block") as context:
                    context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
                    for title, pair in measure(context.new_page(), url).items():
                        rows.setdefault(title, []).append(pair)

    print("| Measure | Time | Beside it | Ratio |\n|---|---|---|---|")
    for title, pairs in rows.items():
        ours, beside = map(statistics.median, zip(*pairs, strict=True))
        print(f"| {title} | {ours * 1000:.0f} ms | {beside * 1000:.0f} ms | {ours / beside:.1f} |")
    print()
