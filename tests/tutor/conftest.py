import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from py_agent_site.course.loading import load_course
from py_agent_site.locations import RUNNER
from py_agent_site.render.passages import tutor_files

SITE = Path(__file__).parents[2] / "site/course"

# The runner is installed only in the sandbox, so its tasks are given a package here.
sys.modules["tutor_tasks"] = ModuleType("tutor_tasks")
sys.modules["tutor_tasks"].__path__ = [str(RUNNER / "tasks")]


@pytest.fixture(scope="session")
def course():
    return load_course(SITE)


@pytest.fixture(scope="session")
def index(course):
    passages = tutor_files(course)["tutor/passages.json"]
    return import_module("tutor_tasks.tutor_search").Index.from_json(passages)


@pytest.fixture(scope="session")
def agent():
    return import_module("tutor_tasks.tutor_agent")
