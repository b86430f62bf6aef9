import pytest

from py_agent_site.record import recording
from py_agent_site.render import assets
from tests.course_folder import CourseFolder, no_runtime


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course with no lessons yet."""
    monkeypatch.setattr(assets, "build_runtime", no_runtime)
    monkeypatch.setattr(recording, "CACHE", tmp_path / "cache")
    return CourseFolder(tmp_path / "my course", tmp_path / "out")
