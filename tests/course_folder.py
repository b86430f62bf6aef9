"""Small courses for tests to write and build."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from py_agent_site.render.site import build_site
from py_agent_site.runtime import Runtime

QUIZ = """\
[[questions]]
id = "who"
ask = "Who runs the tool?"

[[questions.options]]
text = "The provider"
why = "It never sees your code."

[[questions.options]]
text = "Your `program`"
correct = true
why = "The model only asks."
"""


def no_runtime(*_):
    """Stands in for `build_runtime`, whose files are large and which few of these tests need."""
    return Runtime({}, {})


def cell(example, *lines):
    return "\n".join(["```cell", f'example = "{example}"', 'title = "Try it"', *lines, "```", ""])


@dataclass
class CourseFolder:
    folder: Path
    out: Path

    def __post_init__(self):
        self.settings()

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return file

    def settings(self, *lines):
        self.write("course.toml", "\n".join(['title = "Agents"', 'id = "agents"', *lines, ""]))

    def lesson(self, body, folder="01-one", title="One"):
        """The body starts on line 6."""
        front = f"---\ntitle: {title}\noverview: About {title}.\ntakeaways: [Remember this.]\n---\n"
        return self.write(f"lessons/{folder}/lesson.md", front + body)

    def build(self):
        build_site(self.folder, self.out)
        return self

    def read(self, name="lessons/one/index.html"):
        return (self.out / name).read_text(encoding="utf-8")

    def cells(self, name="lessons/one/index.html"):
        found = re.findall(r'class="cell-data">(.*?)</script>', self.read(name))
        return [json.loads(data) for data in found]
