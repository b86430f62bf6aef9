import json
import re

from grading import expect, refusal, scenario
from pydantic import TypeAdapter

BY_HAND = "Check by hand"
SHOPS = "Mill Bakery|Park Stall|Dock Deli|Torn Corner|Quay Books"


def claim(shop, prices, total, date="2027-05-14"):
    return {"shop": shop, "prices": prices, "total": total, "date": date}


DELI = claim("Dock Deli", [210, 480], 690)


def read(program, shops, *replies, then=None):
    receipts = [f"A receipt from {shop}" for shop in shops]
    return program.run(*replies, files={"inbox.py": f"RECEIPTS = {receipts}"}, then=then)


def expect_report(run, *wanted):
    """One line for each receipt, in order. The program may print other things too."""
    printed = re.findall(rf"(?i)(?:{SHOPS}): \d+(?:\.\d+)?|{BY_HAND}", run.output)
    expect(
        [line.casefold() for line in printed] == [line.casefold() for line in wanted],
        f"The program prints: {' | '.join(wanted)}",
        f"It printed: {' | '.join(printed)}" if printed else "It printed no such line.",
    )


def expect_correction(program, wrong, expected):
    run = read(program, ["Dock Deli"], wrong, DELI)
    expect(len(run.requests) > 1, expected, "It was accepted.")
    expect_report(run, "Dock Deli: 690")
    return run.requests[1].messages[-1].text


@scenario("Good answers")
def good(program):
    shops = ["Mill Bakery", "Quay Books"]
    run = read(program, shops, claim(shops[0], [120, 345], 465), claim(shops[1], [5, 60, 700], 765))
    expect_report(run, "Mill Bakery: 465", "Quay Books: 765")
    for shop, request in zip(shops, run.requests, strict=False):
        sent = request.messages[-1].text
        expect(shop in sent, "The model is sent each receipt.", f"It was sent “{sent}”.")
    in_cents = re.search(r"(?i)\bcents?\b", json.dumps(run.bodies[0]).replace("\\n", " "))
    expect(in_cents, "The model is told that amounts are in cents.", "It was not told.")


@scenario("A receipt with no date")
def undated(program):
    run = read(program, ["Park Stall"], claim("Park Stall", [275], 275, None))
    expect(len(run.requests) == 1, "A date of null is accepted.", "It was sent back.")
    expect_report(run, "Park Stall: 275")


@scenario("Fields of the wrong type")
def wrong_types(program):
    for date in ("last Tuesday", "2027-05-14T09:30:00"):
        expect_correction(program, DELI | {"date": date}, f"The date “{date}” is sent back.")
    halves = DELI | {"prices": [209.5, 480.5]}
    expect_correction(program, halves, "Prices that are not whole numbers are sent back.")
    expect_correction(program, DELI | {"shop": 12}, "A shop that is not text is sent back.")


@scenario("The fields of Claim")
def fields(program):
    schema = read(program, [], then=lambda main: TypeAdapter(main.Claim).json_schema()).value
    found = schema.get("properties", {})
    expect(
        found.keys() == DELI.keys(),
        f"Claim has four fields: {', '.join(DELI)}.",
        f"It has: {', '.join(found)}.",
    )
    total = found["total"].get("type", "anything")
    expect(
        total == "integer", "The total is a whole number.", f"Its type in the schema is {total}."
    )
    for name in ("shop", "prices", "total"):
        expect(
            name in schema.get("required", ()), f"The model must give {name}.", "It is optional."
        )


@scenario("The prices do not add up")
def wrong_total(program):
    for total in (960, 609, 691, 689):
        expected = f"A total of {total} for 210 and 480 is sent back."
        correction = expect_correction(program, DELI | {"total": total}, expected)
        expect(
            re.search(r"(?i)\b(add|sum|total|price)", correction),
            "The model is told what is wrong with the total or the prices.",
            f"It was told: {correction}",
        )


@scenario("No usable answer, with another receipt waiting")
def hopeless(program):
    last = claim("Quay Books", [899], 899)
    never_adds_up = claim("Torn Corner", [100], 150)
    for replies in (["I cannot read this."] * 3, [never_adds_up] * 3, [refusal()]):
        run = read(program, ["Dock Deli", "Torn Corner", "Quay Books"], DELI, *replies, last)
        expect_report(run, "Dock Deli: 690", BY_HAND, "Quay Books: 899")
