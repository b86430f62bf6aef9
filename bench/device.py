"""The device model in a lesson, beside bare wllama on the same file and the same plain host."""

import json
import re
import shutil
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from bench.sites import ROOT
from tests.browser.device.host import WEATHER, build_course
from tests.browsers import CLASSROOM, launch_with_profile
from tests.device.models import model_file
from tests.servers import serving_folder

READING_SECONDS = 20
TOOL_CALL, ANSWER = "[data-outcome=tools]", "[data-outcome=answer]"
OTHER_PROMPT = "from py_agent import Agent\nAgent(instructions='Be brief.').run('Say OK.')"
LONG_PROMPT = "from py_agent import Agent\nAgent().run('rain ' * 3000)"

BARE = """async (request) => {
    const { Wllama } = await import("./index.js");
    const wllama = new Wllama({ default: "wasm/wllama.wasm" }, { suppressNativeLog: true });
    const file = await (await fetch("model.gguf")).blob();
    await wllama.loadModel([file], { n_ctx: 8192, jinja: true, n_gpu_layers: 0 });
    const start = performance.now();
    const reply = await wllama.createChatCompletion({ ...request, stream: false });
    if (!reply.choices[0].message.tool_calls) throw new Error("Bare wllama called no tool.");
    return (performance.now() - start) / 1000;
}"""

PRESS = """async (cell, [buttons, shown]) => {
    const pause = () => new Promise((go) => setTimeout(go, 20));
    const start = performance.now();
    for (const name of buttons) {
        [...cell.querySelectorAll("button")].find((it) => it.textContent.trim() === name).click();
        await pause();
    }
    while (!cell.querySelector(shown)) {
        if (cell.dataset.state === "error") throw new Error(cell.innerText);
        await pause();
    }
    return (performance.now() - start) / 1000;
}"""

# The engine takes requests in turn, so it refuses this one as soon as it is free.
STOP = """async () => {
    const start = performance.now();
    document.querySelector(".cell-stop").click();
    const { port1, port2 } = new MessageChannel();
    const frame = document.querySelector("iframe[src*='/engine/']").contentWindow;
    frame.postMessage({ name: "chat", values: ["no such model", {}] }, "/", [port2]);
    await new Promise((answered) => { port1.onmessage = answered; });
    return (performance.now() - start) / 1000;
}"""


def _press(page: Page, *buttons: str, until: str) -> float:
    return float(page.locator(".cell").evaluate(PRESS, [buttons, until]))


def _type(page: Page, code: str, wait: float) -> None:
    page.get_by_role("textbox", name="Python code").fill(code)
    page.wait_for_timeout(wait * 1000)


def _download(context: BrowserContext, top: str) -> None:
    with context.new_page() as page:
        page.goto(f"{top}/lessons/one/")
        _type(page, OTHER_PROMPT, 0)
        _press(page, "Run", until="[data-testid=question]")
        _press(page, "Download the model", until=ANSWER)


def _stop(page: Page) -> float:
    """The slowest of five presses, each at another moment of a long prompt."""
    _type(page, LONG_PROMPT, 2)
    times = []
    for tenths in range(5):
        _press(page, "Run", until="[data-stage=reading]")
        page.wait_for_timeout(1000 + 100 * tenths)
        times.append(float(page.evaluate(STOP)))
    return max(times)


def _round(context: BrowserContext, top: str, request: object) -> dict[str, float]:
    times = {}
    with context.new_page() as page:
        page.goto(f"{top}/bare/")
        bare = page.evaluate(BARE, request)

    def first_call(code: str, wait: float) -> float:
        page.goto(f"{top}/lessons/one/")
        _type(page, code, wait)
        return _press(page, "Run", until=TOOL_CALL)

    with context.new_page() as page:
        times["The lesson has been open for 20 s"] = first_call(WEATHER, READING_SECONDS)
        changed = WEATHER.replace("What is the weather in Oslo?", "Tell me Lima's weather.")
        times["The same, with the question changed"] = first_call(changed, READING_SECONDS)
        times["Run is pressed at once, so the model must load too"] = first_call(WEATHER, 0)
        _press(page, until=ANSWER)
        times["stop"] = _stop(page)

    # Plain HTTP has no service worker, and so one thread, as bare wllama has.
    with context.new_page() as page:
        page.goto(f"{top.replace('127.0.0.1', CLASSROOM)}/lessons/one/")
        _type(page, OTHER_PROMPT, 0)
        _press(page, "Run", until=ANSWER)
        _type(page, WEATHER, 3)
        times["One thread and nothing read ahead"] = _press(page, "Run", until=TOOL_CALL)
    return times | {"bare": bare}


def main(repeats: int) -> None:
    rounds = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build_course(Path(scratch))
        shutil.copytree(ROOT / "node_modules/@wllama/wllama/esm", site / "bare")
        (site / "bare/model.gguf").symlink_to(model_file("chat"))
        (frame,) = site.glob("engine/frame-*.html")
        config = re.findall(r'application/json">(.*?)</script>', frame.read_text())[0]
        (request,) = json.loads(config)["prompts"].values()
        with (
            serving_folder(site) as top,
            launch_with_profile(playwright, Path(scratch) / "profile") as context,
        ):
            context.add_init_script("try { localStorage.py_agent_provider = 'device' } catch {}")
            for origin in (top, top.replace("127.0.0.1", CLASSROOM)):
                _download(context, origin)
            for _ in range(repeats):
                for name, seconds in _round(context, top, request).items():
                    rounds[name].append(seconds)

    medians = {name: statistics.median(times) for name, times in rounds.items()}
    bare, stop = medians.pop("bare"), medians.pop("stop")
    print("| From Run to the first tool call | Ours | Bare wllama, loaded | Times sooner |")
    print("|---|---|---|---|")
    for name, ours in medians.items():
        print(f"| {name} | {ours:.1f} s | {bare:.1f} s | **{bare / ours:.2f}** |")
    print(f"\nThe engine is free {stop:.2f} s after Stop.")
