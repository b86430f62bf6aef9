"""The models that a course offers and ships, and the prompts that are read ahead."""

import hashlib
import json
import re
from dataclasses import replace

import pytest

from py_agent_site.course import device_models
from py_agent_site.render import model_files
from py_agent_site.sources import BuildError
from tests.course_folder import cell
from tests.servers import serving_folder

MODEL = b"GGUF" + bytes(range(256))


def config_of(course):
    (page,) = course.out.glob("engine/frame-*.html")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text())[1])


def shipped_bytes(course, model):
    (file,) = model["files"]
    whole = b"".join((course.out / "engine" / part["url"]).read_bytes() for part in file["parts"])
    assert (hashlib.sha256(whole).hexdigest(), len(whole)) == (file["key"], file["size"])
    return whole


def test_a_shipped_file_is_split_pinned_and_made_the_default(course, monkeypatch):
    monkeypatch.setattr(model_files, "PART_BYTES", 100)
    course.lesson("Text.")
    (course.folder / "My Model.GGUF").write_bytes(MODEL)
    course.settings('device_model = "My Model.GGUF"')
    first, *others = config_of(course.build())["models"]
    assert shipped_bytes(course, first) == MODEL and len(first["files"][0]["parts"]) == 3
    assert f'"default_model":"{first["id"]}"' in course.read()
    assert [model["id"] for model in others] == [model.id for model in device_models.LISTED]
    assert "models/" not in course.read("offline.json")


def test_a_listed_model_is_fetched_and_checked(course, monkeypatch, tmp_path):
    course.lesson("Text.")
    course.settings('device_model = "Qwen3-0.6B"')
    (tmp_path / "listed.gguf").write_bytes(MODEL)

    def listing(url, sha256):
        files = (device_models.Pinned(url, len(MODEL), sha256),)
        monkeypatch.setattr(device_models, "LISTED", [replace(qwen, files=files)])

    qwen = device_models.LISTED[1]
    with serving_folder(tmp_path) as origin:
        listing(f"{origin}/gone.gguf", "0" * 64)
        with pytest.raises(BuildError, match="404"):
            course.build()
        listing(f"{origin}/listed.gguf", "0" * 64)
        with pytest.raises(BuildError, match="not the file that was expected"):
            course.build()
        listing(f"{origin}/listed.gguf", hashlib.sha256(MODEL).hexdigest())
        models = config_of(course.build())["models"]
    assert [model["id"] for model in models].count(qwen.id) == 1
    assert shipped_bytes(course, models[0]) == MODEL


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (['device_model = "granite"'], "nor one of: granite-4.0-350m"),
        (['device_model = "page.gguf"'], "is not a GGUF file"),
        (['device_vision_model = "real.gguf"'], "A vision model has two"),
        (['provider = "device"', 'model = "gpt-6"'], "must be one of granite"),
    ],
)
def test_a_mistake_is_named(course, lines, words):
    course.lesson("Text.")
    course.write("page.gguf", "<html>")
    course.write("real.gguf", "GGUF")
    course.settings(*lines)
    with pytest.raises(BuildError, match=words):
        course.build()


def test_an_examples_first_request_is_kept_under_its_cells_id(course):
    code = 'from py_agent import Agent\nagent = Agent()\nagent.run("</script>")\nagent.run("Two")'
    course.write("examples/ask.py", code)
    course.lesson(cell("ask.py"))
    course.settings('playground = "ask.py"')
    prompts = config_of(course.build())["prompts"]
    cells = [*course.cells(), *course.cells("playground/index.html")]
    assert prompts.keys() == {each["id"] for each in cells}
    assert prompts[cells[0]["id"]]["messages"] == [{"role": "user", "content": "</script>"}]
