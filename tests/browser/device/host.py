"""A course that ships the test models, on a file host that can be made to misbehave."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tests.course_folder import CourseFolder, cell
from tests.device.models import model_file
from tests.servers import PlainFiles, serving

WEATHER = '''\
from py_agent import Agent, tool


@tool
def get_weather(city: str) -> str:
    """Get the current weather in a city."""
    return {"Oslo": "4 degrees and snow", "Lima": "23 degrees and sun"}[city]


print(Agent(tools=[get_weather]).run("What is the weather in Oslo?"))
'''


@dataclass
class Host:
    url: str = ""
    folder: Path = Path()
    fetched: list = field(default_factory=list)
    """The path and the range of each request."""
    tamper: object = None
    """Takes the path and the bytes of a model's part, and gives the bytes to send."""
    knows_ranges: bool = True

    def fetches(self, start):
        return [each for each in self.fetched if each[0].startswith(start)]


class Files(PlainFiles):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def do_GET(self):
        host, wanted = self.host, self.headers.get("range")
        host.fetched.append((self.path, wanted))
        if not re.match(r"/models/", self.path):
            return super().do_GET()
        start = int(wanted[6:-1]) if wanted and host.knows_ranges else 0
        body = (host.folder / self.path[1:]).read_bytes()[start:]
        self.send_response(206 if start else 200)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(host.tamper(self.path, body) if host.tamper else body)


def build_course(folder: Path) -> Path:
    course = CourseFolder(folder / "course", folder / "site")
    course.settings(
        f"device_model = '{model_file('chat')}'",
        f"device_embedding_model = '{model_file('embedding')}'",
        f"device_vision_model = ['{model_file('vision')}', '{model_file('projector')}']",
    )
    course.write("examples/weather.py", WEATHER)
    course.lesson("An agent calls a tool when it needs a fact.\n\n" + cell("weather.py"))
    return course.build().out


@contextmanager
def hosting(folder):
    host = Host(folder=folder)
    with serving(partial(Files, host)) as origin:
        host.url = f"{origin}/"
        yield host
