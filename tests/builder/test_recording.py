"""The build's practice run of each example."""

import pytest

from py_agent_site.course.programs import File, Program, Recording
from py_agent_site.record import recording
from py_agent_site.record.recording import record, record_all
from py_agent_site.sources import BuildError
from tests.course_folder import cell


def program(code, typed=""):
    return Program("a.py", (File("a.py", code), File("a.input.txt", typed)))


def test_a_run_has_the_practice_model_and_no_keys(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "real-key")
    monkeypatch.setenv("PY_AGENT_PROVIDER", "openai")
    output = record(program("import os; print(dict(os.environ))")).output
    assert "'PY_AGENT_PROVIDER': 'practice'" in output
    assert "real-key" not in output


def test_a_plain_sdk_client_reaches_the_practice_model():
    code = """
from openai import OpenAI
reply = OpenAI().chat.completions.create(model="any", messages=[{"role": "user", "content": "Hi"}])
print(reply.choices[0].message.role)
"""
    assert record(program(code)) == Recording("assistant\n")


def test_a_broken_practice_script_is_a_failure():
    broken = record(Program("a.py", (File("a.py", ""), File("a.practice.toml", "[[rule"))))
    assert broken.failed
    assert "a.practice.toml is not valid TOML" in broken.output


def test_output_reads_like_a_terminal():
    code = "import sys\nname = input('Name? ')\nprint('careful', file=sys.stderr)\nprint(name)"
    assert record(program(code, "Zoë\n")).output == "Name? Zoë\ncareful\nZoë\n"


def test_a_run_writes_only_to_a_scratch_folder(course):
    course.write("examples/a.py", "open('notes.txt', 'w'), open(__file__, 'w')")
    course.lesson(cell("a.py"))
    course.build()
    assert [file.name for file in (course.folder / "examples").iterdir()] == ["a.py"]
    assert (course.folder / "examples/a.py").read_text()


def test_runs_that_do_not_end_are_cut_short():
    sleeper = record(program("import time; time.sleep(600)"), time_limit=0.2)
    assert sleeper.cut_short == "ran for more than 0.2 seconds"
    assert "printed more than" in record(program("while True: print('x' * 999)")).cut_short


def test_a_recording_lasts_until_the_example_or_the_library_changes(course, tmp_path, monkeypatch):
    def output(code):
        return record_all({program(code): False})[program(code)].output

    library = course.write("library/agent.py", "")
    monkeypatch.setattr(recording, "LIBRARY", library.parent)
    code = "import uuid; print(uuid.uuid4())"
    first = output(code)
    assert output(code) == first
    assert output(code + "\n") != first
    library.write_text("changed = True")
    assert output(code) != first


def test_an_unexpected_failure_is_tried_again(course):
    failing = program("import uuid; raise SystemExit(str(uuid.uuid4()))")
    assert record_all({failing: False}) != record_all({failing: False})


def test_a_failing_example_stops_the_build_unless_it_is_meant_to_fail(course):
    course.write("examples/a.py", "import json\njson.loads('{')\n")
    course.lesson(cell("a.py"))
    with pytest.raises(BuildError, match=r"(?s)lesson.md:7: The example a.py failed.*JSONDecode"):
        course.build()

    course.lesson(cell("a.py", "fails = true"))
    recorded = course.build().cells()[0]["recorded"]
    assert 'File "a.py", line 2' in recorded
    assert 'File "/' not in recorded

    course.write("examples/a.py", "")
    with pytest.raises(BuildError, match="is meant to fail, but did not"):
        course.build()


def test_a_process_that_a_program_starts_does_not_hold_up_the_limit():
    code = """import subprocess, sys
subprocess.run([sys.executable, "-c", "import time; time.sleep(9999)"])"""
    assert "more than 2 seconds" in record(program(code), 2).cut_short


def test_a_run_has_a_cells_variables():
    assert not record(
        program("import os; os.environ['OPENAI_MODEL'], os.environ['GEMINI_API_KEY']")
    ).failed
