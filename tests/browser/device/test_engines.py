"""The device model in the other two browser engines."""

import json
from pathlib import Path

import pytest

from tests.browser.device.host import WEATHER
from tests.browser.engines import drivers

JOURNEY = Path(drivers.__file__).with_name("journey.js").read_text()


@pytest.mark.parametrize("engine", [drivers.firefox, drivers.webkit])
def test_it_answers_or_says_why_it_cannot(engine, playwright, host, tmp_path):
    with engine(playwright, tmp_path) as browser:
        browser.open(f"{host.url}lessons/one/")
        ended = browser.run(f"{JOURNEY}; return learner.runOnDevice({json.dumps(WEATHER)})")
        print(browser.run("return [navigator.userAgent, 'Suspending' in WebAssembly]"), ended)
        if browser.run("return 'Suspending' in WebAssembly"):
            assert "snow" in ended["output"], ended["text"]
        else:
            assert "needs a browser that lets Python wait" in ended["text"]
            assert not host.fetches("/models/")
