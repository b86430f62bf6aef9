import json
import re

from grading import call, expect, find_tool, scenario

BOOK = "book|rent|reserve"
# It writes each booking down, so that the checks know which of them got through.
DATABASE = """
def add(kind, days):
    with open("booked.txt", "a") as file:
        print(getattr(kind, "value", kind), days, file=file)
    return "Booked."
"""


def book(program, *bookings):
    """The bookings that reached the database, such as "city 3", and the run."""

    def ask(request):
        return [call(find_tool(request, BOOK).name, **arguments) for arguments in bookings]

    run = program.run(ask, "That is all.", files={"bookings.py": DATABASE})
    run.expect_steps(2)
    return run.files.get("booked.txt", "").splitlines(), run


def expect_booked(booked, wanted, run):
    errors = [result.content for result in run.results if result.content.startswith("Error")]
    happened = f"The model was told: {errors[0]}" if errors else f"These were booked: {booked}."
    expect(booked == wanted, f"These are booked: {', '.join(wanted)}.", happened)


def expect_refused(program, *bookings):
    booked, _ = book(program, *bookings)
    expect(not booked, "Nothing is booked.", f"These were booked: {', '.join(booked)}.")


@scenario("Good bookings go through")
def good(program):
    wanted = [("city", 1), ("mountain", 6), ("cargo", 14)]
    booked, run = book(program, *({"kind": kind, "days": days} for kind, days in wanted))
    expect_booked(booked, [f"{kind} {days}" for kind, days in wanted], run)


@scenario("Too many days, and too few")
def days(program):
    expect_refused(program, *({"kind": "city", "days": days} for days in (15, 400, 0, -3)))


@scenario("Part of a day")
def fraction(program):
    expect_refused(program, {"kind": "city", "days": 2.5}, {"kind": "cargo", "days": 13.25})


@scenario("A kind that the shop does not have")
def kind(program):
    expect_refused(program, {"kind": "tandem", "days": 2}, {"kind": "racing", "days": 5})


@scenario("The kind is left out")
def no_kind(program):
    expect_refused(program, {"days": 3}, {})


@scenario("The days are left out")
def default(program):
    booked, run = book(program, {"kind": "cargo"}, {"kind": "city"})
    expect_booked(booked, ["cargo 1", "city 1"], run)


@scenario("The model is told the rules and its role")
def told(program):
    run = program.run("Hello.")
    run.expect_steps(1)
    schema = json.dumps(find_tool(run.requests[0], BOOK).parameters)
    kinds = re.search(r'"enum": (\[.*?\])', schema)
    expect(
        kinds and sorted(map(str, json.loads(kinds[1]))) == ["cargo", "city", "mountain"],
        "The schema has the three kinds, and no other.",
        f"It was {schema}",
    )
    fewest = re.search(r'"minimum": 1\b|"exclusiveMinimum": 0\b', schema)
    most = re.search(r'"maximum": 14\b|"exclusiveMaximum": 15\b', schema)
    expect(fewest and most, "The schema has the fewest and the most days.", f"It was {schema}")
    prompt = run.requests[0].system
    expect(
        re.search("Your role:.*(bike|cycl)", prompt, re.IGNORECASE),
        "The agent has a role that mentions bikes or bicycles.",
        f"The system prompt was “{prompt}”." if prompt else "There was no system prompt.",
    )
