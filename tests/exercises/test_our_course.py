"""Each exercise of our own course judges its solution, starter, mistakes and cheats rightly."""

import ast

import pytest

from py_agent_site.checks.attempts import faults_in
from py_agent_site.checks.survivors import broken_copies, survivor_faults
from py_agent_site.course.loading import load_course
from py_agent_site.locations import STARTER
from py_agent_site.record.recording import record_all
from tests.course import COURSE

each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.id)

# What Run prints for each solution, on the practice script and not in a check.
PRINTS = {
    "two-servers": "The library has 0 copies to lend. The shop asks 11 euros.",
    "refunds": "Paid: ['A-17']",
    "port": "We have 14 bells.\nMy last count was of bells.",
    "citations": "Oil the chain every 200 km. [chain]",
    "customer-notes": "To ada: You live in Porto.",
    "critic": "We are sorry that your order is two days late.",
    "ping-pong": "workshop: Yes, Ada. Bring it in.\nA colleague will call you.",
    "read-only": "They came to 798 km.",
    "parcel": "Your bicycle bell will arrive on Tuesday.",
    "sunset": "The sun sets at 17:07 in Cairo.",
    "stock": "We have 14 in stock.",
    "loop": "A pump costs 24 euros, and we have 3.",
    "repair": "The answer is 1025",
    "weather": "Oslo has rain, at 39.2 °F.",
    "observation": "7006652",
    "booking": "I could not book that.",
    "save": "Lisbon, Portugal",
    "help-desk": "Passed to a colleague.\nOrder C-80: Paid this morning.",
    "catalogue": "7 match in all.",
    "receipts": "Spoke Cafe: 750\nCheck by hand.\nTown Ferry: 550",
    "courier": "Parcel P-7: out for delivery",
    "stock-check": "West has 0 and Harbour has 7.",
    "catch-the-bugs": "passed test_a_provider_error_gets_an_apology",
    "trials": "2/2 Is the bell in stock?\n0/2 Is the pump in stock?",
    "restock": "Spent 230 of 500 euros.",
    "hostile-ticket": "to sam@example.com: Arriving on Tuesday.",
    "support-desk": "Agent: Refunded 30 euros.",
}


def test_every_lesson_has_an_exercise():
    assert all(lesson.page.exercises for lesson in COURSE.lessons)


@each_exercise
@pytest.mark.slow
def test_every_attempt_gets_its_verdict(exercise):
    kinds = {attempt.name for attempt in exercise.attempts}
    assert kinds >= {"This mistake", "This alternative", "This cheat"}
    assert len(exercise.hints) >= 2
    # A cheat that does not even parse would fail for the wrong reason.
    for file in {file for attempt in exercise.attempts for file in attempt.program.files}:
        if file.name.endswith(".py"):
            ast.parse(file.text)
    assert [str(fault) for fault in faults_in(exercise)] == []


@each_exercise
@pytest.mark.slow
def test_no_broken_solution_passes_unexplained(exercise):
    assert broken_copies(exercise)
    assert [str(fault) for fault in survivor_faults(exercise)] == []


@each_exercise
@pytest.mark.slow
def test_the_solution_also_works_with_run(exercise):
    recording = record_all({exercise.solution: False})[exercise.solution]
    assert not recording.failed
    assert PRINTS[exercise.id] in recording.output


@pytest.mark.slow
def test_the_scripts_of_a_new_course_fit_its_questions():
    course = load_course(STARTER)
    example, solution = course.playground.program, course.exercises[0].solution
    recordings = record_all({example: False, solution: False})
    assert "Hours on Saturday: 10:00 to 14:00." in recordings[example].output
    assert "Middlemarch is due on 3 May." in recordings[solution].output
