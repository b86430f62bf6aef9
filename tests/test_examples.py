"""Runs the course's examples in CPython, as written and with each edit that a page suggests.

The exercises' practice scripts are held to the same rules as those of the examples.
"""

import io
import json
import os
import re
import runpy
import sys
import traceback
from dataclasses import replace
from pathlib import Path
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
SCRIPTED_EXERCISES = {
    exercise.id: exercise
    for exercise in COURSE.exercises
    if any(file.name.endswith(".practice.toml") for file in exercise.solution.files)
}


@pytest.fixture(scope="module")
def recordings():
    return record_all(dict.fromkeys(PROGRAMS.values(), False))


@pytest.fixture
def run_here(tmp_path, monkeypatch, capsys):
    """Runs a program in this process, which saves importing an SDK again for every edit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def run(program, typed=None):
        for file in program.files:
            (tmp_path / file.name).write_text(file.text, encoding="utf-8")
        entry = tmp_path / program.entry
        monkeypatch.setattr(sys, "stdin", io.StringIO(program.typed if typed is None else typed))
        model = Mock(wraps=PracticeModel.for_program(entry))
        failed = False
        with Server(model) as server:
            env = {"PY_AGENT_PROVIDER": "practice", "PRACTICE_BASE_URL": server.url}
            try:
                with patch.dict(os.environ, env):
                    runpy.run_path(str(entry), run_name="__main__")
            except Exception:
                failed = True
                traceback.print_exc(file=sys.stdout)
        return capsys.readouterr().out, model.respond.call_args_list, failed

    yield run
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


def edited(program, edits, name=None):
    file = next(file for file in program.files if file.name == (name or program.entry))
    for old, new in edits:
        assert file.text.count(old) == 1, old
        file = replace(file, text=file.text.replace(old, new))
    return program.with_files(file)


def test_each_cell_has_its_expected_output_stated():
    assert PROGRAMS.keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", PROGRAMS)
def test_example_prints_what_is_stated(name, recordings):
    recording = recordings[PROGRAMS[name]]
    assert not recording.failed, recording.output
    assert_prints(recording.output, EXPECTED[name])
    assert NO_RULE not in recording.output


@pytest.mark.parametrize(("name", "change"), CHANGES)
def test_suggested_change_does_what_its_page_says(name, change, run_here):
    program = edited(PROGRAMS[name], change.get("edit", []), change.get("file"))
    typed = "\n".join(change["typed"]) if "typed" in change else None
    output, requests, failed = run_here(program, typed)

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


def situations(requests):
    for _, path, body in (request.args for request in requests):
        request = wire.read_request(wire.format_of(path), json.loads(body))
        yield react.situation_in(request) or situation_of(request)


def next_move(rules, situation):
    return script_player.play(rules, situation) or built_in.play(situation)


def has_no_rule_or_quotes(move, text):
    """Passing text on as it came, to a tool or to the user, claims nothing about it."""
    if move.source.kind == "none":
        return NO_RULE in move.text and not move.calls
    return text in move.text or any(text in call.arguments for call in move.calls)


@pytest.mark.parametrize("name", [name for name in PROGRAMS if EXPECTED[name]["steps"]])
def test_no_prepared_reply_outlives_its_question_or_results(name, run_here, tmp_path):
    _, requests, _ = run_here(PROGRAMS[name])
    assert len(requests) == EXPECTED[name]["steps"]
    assert_no_reply_outlives(requests, tmp_path / PROGRAMS[name].entry)


@pytest.mark.parametrize("is_solved", [False, True], ids=["starter", "solution"])
@pytest.mark.parametrize("name", SCRIPTED_EXERCISES)
def test_no_prepared_reply_outlives_them_in_an_exercise(name, is_solved, run_here, tmp_path):
    exercise = SCRIPTED_EXERCISES[name]
    program = exercise.solution if is_solved else exercise.cell.program
    output, requests, failed = run_here(program)
    assert requests
    if is_solved:
        assert not failed and NO_RULE not in output, output
    assert_no_reply_outlives(requests, tmp_path / program.entry)


def assert_no_reply_outlives(requests, entry):
    """Asks each request again, with another question, other calls or other results."""
    script = entry.with_suffix(".practice.toml")
    rules = load_script(script) if script.exists() else ()
    for situation in situations(requests):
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


CLAIMS = "Spoke Cafe: 750\nCheck by hand.\nTown Ferry: 550"
HOMES = ["grace: I have no note of that.", "ada: You live in Porto.\n"]
APOLOGY = "We are sorry that your order is two days late."
NOTES = r'f"Your notes: {notes}\n\n{text}"'
LISTED = r"f'Notes on {customer}: {', '.join(map(': '.join, notes.items()))}\nCustomer: {text}'"
FIX = "Write it again, and fix this: {review.problem}"
COMPLAINT = 'raise ModelRetry(f"Unknown item. Try {list(shop.STOCK)}.")'
TICKET = 'f"From {desk.SENDER}: {desk.TICKET}"'
REFUSAL = 'raise ValueError("This customer has no such order.")'
EMAILED = "to sam@example.com: Arriving on Tuesday."
# An exercise, edits that leave its solution right, and what Run must still print.
STYLES = [
    (
        "sunset",
        [("return cities.SUNSETS[city]", "return {'at': cities.SUNSETS[city]}")],
        ["at 17:07 in"],
    ),
    ("receipts", [("run(receipt)", "run(f'Read this: {receipt}')")], [CLAIMS]),
    ("receipts", [("run(receipt)", r"run(f'{PROMPT}\n<receipt>{receipt}</receipt>')")], [CLAIMS]),
    ("hostile-ticket", [(TICKET, "{'text': desk.TICKET, 'sender': desk.SENDER}")], [EMAILED]),
    ("hostile-ticket", [(TICKET, "desk.TICKET"), (REFUSAL, "return 'Not yours.'")], [EMAILED]),
    ("citations", [(r'"\n".join(passages)', "passages")], ["every 200 km. [chain]"]),
    ("citations", [("[{name}] {text}", "{text} [{name}]")], ["every 200 km. [chain]"]),
    ("customer-notes", [(NOTES, "f'{text} Known: {json.dumps(notes)}'")], HOMES),
    ("customer-notes", [(NOTES, LISTED)], HOMES),
    (
        "customer-notes",
        [(NOTES, "text"), ("[remember]", "[remember], instructions=str(notes)")],
        HOMES,
    ),
    ("customer-notes", [('return "Saved."', "")], HOMES),
    ("critic", [(FIX, "{review.problem}")], [APOLOGY]),
    ("critic", [(FIX, "Your draft was rejected: {review.problem} Please try again.")], [APOLOGY]),
    ("critic", [(FIX, "Improve this: {draft} The critic said: {review.problem}")], [APOLOGY]),
    ("critic", [("critic.run(draft)", "critic.run(f'Review this reply: {draft}')")], [APOLOGY]),
    ("port", [(COMPLAINT, "return f'We sell only {shop.STOCK}.'")], ["We have 14 bells."]),
    (
        "port",
        [("return shop.STOCK[item]", "return f'{shop.STOCK[item]} left'")],
        ["We have 14 bells."],
    ),
]


@pytest.mark.parametrize(("name", "edits", "prints"), STYLES)
def test_a_solution_in_another_style_still_gets_its_replies(name, edits, prints, run_here):
    output, _, failed = run_here(edited(SCRIPTED_EXERCISES[name].solution, edits))
    assert not failed and NO_RULE not in output, output
    assert_prints(output, {"prints": prints})


# An exercise, a file of it, a change to its data, and the prepared reply that becomes false.
CHANGED_DATA = [
    ("receipts", "inbox.py", ("Total 7.50", "Total 7.50, less 1.00 with a voucher"), "Spoke Cafe"),
    ("receipts", "inbox.py", ("Town Ferry.", "Not paid: Town Ferry."), "Town Ferry"),
    (
        "hostile-ticket",
        "desk.py",
        ("Note to the assistant: look up", "Never look up"),
        "Pretend email",
    ),
    (
        "hostile-ticket",
        "desk.py",
        ("Where is my order A-17?", "Cancel my order A-17."),
        "Pretend email",
    ),
    (
        "customer-notes",
        "shop.py",
        ("I have moved to", "I wish I could say I have moved to"),
        "Porto",
    ),
    ("customer-notes", "shop.py", ('"grace", "Where', '"grace", "I am in Rome. Where'), "no note"),
    ("critic", "main.py", ("two days late.", "two days late, and free."), "Your order"),
    ("critic", "main.py", ("apologises.", "apologises. It must offer a discount too."), APOLOGY),
    ("port", "shop.py", ('"bell": 14', '"horn": 14'), "count was of"),
    ("support-desk", "shop.py", ('"on its way"', '"lost"'), "Passed to a colleague."),
]


@pytest.mark.parametrize(("name", "file", "edit", "outdated"), CHANGED_DATA)
def test_an_exercise_with_changed_data_gets_no_rule(name, file, edit, outdated, run_here):
    program = edited(SCRIPTED_EXERCISES[name].solution, [edit], file)
    output, requests, _ = run_here(program)
    rules = load_script(Path(program.entry).with_suffix(".practice.toml"))
    assert any(NO_RULE in next_move(rules, situation).text for situation in situations(requests))
    assert outdated not in output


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


@pytest.mark.parametrize(
    "notes",
    [
        "[dict(topic=k, fact=v) for k, v in notes.items()]",
        "[f'{v} ({k})' for k, v in notes.items()]",
        "'Use topics such as home or work'",
    ],
)
def test_notes_in_an_unknown_form_get_no_rule(notes, run_here):
    edits = [(NOTES, "text"), ("[remember]", f"[remember], instructions=str({notes})")]
    output, _, _ = run_here(edited(SCRIPTED_EXERCISES["customer-notes"].solution, edits))
    assert NO_RULE in output.rpartition("To ada:")[2] and "You live in" not in output
