"""llama.cpp's own server from a page, with its real CORS headers and its real streams."""

import json

from tests.browser.device.host import WEATHER
from tests.browser.driver import playground
from tests.device.conftest import llama_url

__all__ = ["llama_url"]  # A fixture.


def test_an_agent_calls_a_tool(page, host, llama_url):
    saved = {
        "py_agent_provider": "local",
        "py_agent_settings:server": json.dumps({"version": 1, "url": llama_url}),
        "py_agent_settings:model:local": json.dumps({"version": 1, "model": "chat.gguf"}),
    }
    page.goto(host.url)
    page.evaluate("saved => Object.assign(localStorage, saved)", saved)
    cell = playground(page, host.url)
    streaming = 'print(list(Agent(tools=[get_weather]).stream("Weather in Lima?"))[-1])'
    output = cell.run(WEATHER + streaming, timeout=180_000)
    assert "snow" in output and "23 degrees" in output
    assert cell.calls.count() == 4
