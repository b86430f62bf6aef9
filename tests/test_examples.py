"""Runs the course's examples in CPython, as written and with each edit that a page suggests."""

import io
import json
import os
import re
import runpy
import sys
import traceback
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest
from py_agent import wire
from py_agent.practice import PracticeModel, built_in, react, script_player
from py_agent.practice.reports import NO_RULE
from py_agent.practice.script_file import load_script
from py_agent.practice.server import Server
from py_agent.practice.situation import situation_of
from py_agent.providers import PROVIDERS

from py_agent_site.record.recording import record_all
from tests.course import CELLS_BY_PAGE, COURSE, EXPECTED, assert_prints, name_of

PROGRAMS = {name_of(cell): cell.program for cells in CELLS_BY_PAGE.values() for cell in cells}
CHANGES = [
    pytest.param(name, change, id=f"{name}-{number}")
    for name, expected in EXPECTED.items()
    for number, change in enumerate(expected.get("change", []), start=1)
]


@pytest.fixture(scope="module")
def recordings():
    return record_all(dict.fromkeys(PROGRAMS.values(), False))


@pytest.fixture
def run_here(tmp_path, monkeypatch, capsys):
    """Runs a program in this process, which saves importing an SDK again for every edit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(entry, typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        model = Mock(wraps=PracticeModel.for_program(tmp_path / entry))
        failed = False
        with Server(model) as server:
            env = {"PY_AGENT_PROVIDER": "practice", "PRACTICE_BASE_URL": server.url}
            try:
                with patch.dict(os.environ, env):
                    runpy.run_path(str(tmp_path / entry), run_name="__main__")
            except Exception:
                failed = True
                traceback.print_exc(file=sys.stdout)
        return capsys.readouterr().out, model.respond.call_args_list, failed

    yield run
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


def test_each_cell_has_its_expected_output_stated():
    assert PROGRAMS.keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", PROGRAMS)
def test_example_prints_what_is_stated(name, recordings):
    recording = recordings[PROGRAMS[name]]
    assert not recording.failed, recording.output
    assert_prints(recording.output, EXPECTED[name])
    assert NO_RULE not in recording.output


@pytest.mark.parametrize(("name", "change"), CHANGES)
def test_suggested_change_does_what_its_page_says(name, change, run_here, tmp_path):
    program = PROGRAMS[name]
    texts = {file.name: file.text for file in program.files}
    edited = change.get("file", program.entry)
    for old, new in change.get("edit", []):
        assert texts[edited].count(old) == 1, old
        texts[edited] = texts[edited].replace(old, new)
    for file, text in texts.items():
        (tmp_path / file).write_text(text, encoding="utf-8")

    typed = "\n".join(change["typed"]) if "typed" in change else program.typed
    output, requests, failed = run_here(program.entry, typed)

    print(output)
    assert_prints(output, change)
    assert (NO_RULE in output) == ("no rule" in change["prints"])
    assert (len(requests), failed) == (change["steps"], change.get("fails", False))


OTHER_QUESTIONS = [
    "{} Count only last March.",
    "Do not do this: {}",
    "Which river runs through the capital of France?",
]
OTHER_RESULTS = ["We are closed for the holidays", "Error: the line is down"]


def next_move(rules, situation):
    return script_player.play(rules, situation) or built_in.play(situation)


def has_no_rule_or_quotes(move, text):
    """Passing text on as it came, to a tool or to the user, claims nothing about it."""
    if move.source.kind == "none":
        return NO_RULE in move.text and not move.calls
    return text in move.text or any(text in call.arguments for call in move.calls)


@pytest.mark.parametrize("name", [name for name in PROGRAMS if EXPECTED[name]["steps"]])
def test_no_prepared_reply_outlives_its_question_or_results(name, run_here, tmp_path):
    program = PROGRAMS[name]
    for file in program.files:
        (tmp_path / file.name).write_text(file.text, encoding="utf-8")
    script = (tmp_path / program.entry).with_suffix(".practice.toml")
    rules = load_script(script) if script.exists() else ()
    _, requests, _ = run_here(program.entry, program.typed)
    assert len(requests) == EXPECTED[name]["steps"]

    for _, path, body in (request.args for request in requests):
        request = wire.read_request(wire.format_of(path), json.loads(body))
        situation = react.situation_in(request) or situation_of(request)
        if not situation.turns:
            for question in (other.format(situation.question) for other in OTHER_QUESTIONS):
                move = next_move(rules, replace(situation, question=question))
                assert has_no_rule_or_quotes(move, question), (question, move)
        elif situation.turns[-1].results:
            *earlier, last = situation.turns
            forked = tuple(replace(call, arguments='{"title": "Emma"}') for call in last.calls)
            move = next_move(
                rules, replace(situation, turns=(*earlier, replace(last, calls=forked)))
            )
            assert has_no_rule_or_quotes(move, last.results[-1].content), (forked, move)
            for text in OTHER_RESULTS:
                changed = replace(
                    last, results=tuple(replace(r, content=text) for r in last.results)
                )
                move = next_move(rules, replace(situation, turns=(*earlier, changed)))
                assert has_no_rule_or_quotes(move, text), (text, move)


def test_every_file_in_examples_is_used_by_a_page():
    used = {
        (COURSE.examples / name).with_name(file.name.replace(".env", ".env.example"))
        for name, program in PROGRAMS.items()
        for file in program.files
    }
    present = {
        path
        for path in COURSE.examples.rglob("*")
        if path.is_file()
        and path.name not in (".ruff.toml", ".env")
        and not {"__pycache__", ".ruff_cache"} & set(path.parts)
    }
    assert present == used


def test_no_example_has_eval_globals_a_key_or_a_model_id():
    prefixes = [prefix for provider in PROVIDERS.values() for prefix in provider.key_prefixes]
    keys = "|".join(map(re.escape, prefixes))
    habits = re.compile(rf"\b(eval\(|exec\(|globals\(|gpt-|claude-|gemini-|{keys})")
    refused = re.compile(r"\bstop(_sequences)?=")  # By newer models.
    for name, program in PROGRAMS.items():
        for file in program.files:
            assert not habits.search(file.text), f"{name}: {file.name}"
            assert not refused.search(file.text), f"{name}: {file.name}"
