"""The preview server, run as the command that authors run."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.course_folder import cell

# The real command, without the Python runtime, and deaf to edits of this checkout.
COMMAND = """
from py_agent_site import cli, runtime
from py_agent_site.commands import serve
from py_agent_site.render import assets
assets.build_runtime = lambda *_: runtime.Runtime({}, {})
serve.INSTALLED = True
cli.main()
"""


def serving(course, port):
    return started([sys.executable, "-c", COMMAND, "serve", course.folder, "--port", str(port)])


@contextmanager
def started(command, env=None):
    """Gives a function that waits for the next printed line that holds some words."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as process:
        give_up = threading.Timer(600, process.kill)
        give_up.start()
        try:
            yield lambda words: next(line for line in process.stdout if words in line)
        finally:
            give_up.cancel()
            process.terminate()


def get(url):
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return response.read().decode()


def test_serve_follows_edits_and_survives_mistakes(course):
    course.settings('examples = "../programs"')
    course.write("../programs/a.py", "first = 1")
    course.lesson("[broken](gone)")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with serving(course, port) as printed:
            address = printed("Serving at").split()[2]
            assert f":{port}/" not in address
            assert "lesson.md:6: " in json.loads(get(address + "_preview/status"))["error"]
            with pytest.raises(HTTPError, match="503") as failed:
                get(address)
            assert b"_preview/reload.js" in failed.value.read()

            course.lesson(cell("a.py", "record = false"))
            printed("Rebuilt")
            status = json.loads(get(address + "_preview/status"))
            assert not status["error"]
            assert f"_preview/reload.js?{status['build']}" in get(address + "lessons/one")

            course.write("../programs/a.py", "second = 2")
            while "second = 2" not in get(address + "lessons/one/"):
                printed("Rebuilt")
            course.lesson("# Wrong")
            printed("lesson.md:6: The front matter")
            assert "second = 2" in get(address + "lessons/one/")
            assert json.loads(get(address + "_preview/status"))["build"] != status["build"]

            if sys.platform == "linux":  # Where loopback has more than one address.
                host = address.removeprefix("http://").rstrip("/")
                with closing(HTTPConnection(host, source_address=("127.0.0.2", 0))) as learner:
                    learner.request("GET", "/lessons/one/")
                    page = learner.getresponse().read()
                assert (b"second = 2" in page, b"reload.js" in page) == (True, False)

            with pytest.raises(HTTPError, match="404") as missing:
                get(address + "lessons/gone/")
            assert b"Page not found" in missing.value.read()
