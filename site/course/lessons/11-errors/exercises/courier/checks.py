import sys

from grading import call_tool, error, expect, report, scenario

SORRY = "Sorry, the assistant is not available"
COURIER = """
import random
import sys
import time

class Busy(Exception): pass
class UnknownParcel(Exception): pass

REPLIES = {replies}
waits = [0]  # The seconds slept before the first attempt, and after each.
asked = []

def sleep(seconds):
    waits[-1] += seconds

for names in (vars(sys.modules["__main__"]), vars(time)):
    names.update({{name: sleep for name, value in names.items() if value is time.sleep}})
random.seed(1)  # A program with jitter gets the same verdict each time.

def track(parcel):
    replies = REPLIES[parcel]
    reply = replies[min(asked.count(parcel), len(replies) - 1)]
    asked.append(parcel)
    waits.append(0)
    if reply == "busy":
        raise Busy("Too many requests.")
    if reply == "unknown":
        raise UnknownParcel(f"There is no parcel {{parcel}}.")
    if reply == "closed":
        raise PermissionError("This account is closed.")
    return reply
"""


def track(program, replies):
    """`replies` has the courier's replies for each parcel. The last one is repeated."""
    run = program.run(
        lambda request: [call_tool("track|parcel", parcel)(request) for parcel in replies],
        report,
        files={"courier.py": COURIER.format(replies=replies)},
        then=lambda _: sys.modules.get("courier"),
    )
    run.expect_steps(2)
    expect(run.value, "The program uses courier.py.", "It never imported it.")
    expect(SORRY not in run.output, "The provider works, so there is no apology.", "There was one.")
    return run


def expect_attempts(run, parcel, count, expected):
    made = run.value.asked.count(parcel)
    expect(made == count, expected, f"Attempts for parcel {parcel}: {made}.")


def expect_no_try_later(run):
    for result in run.results:
        expected = "Only three busy replies lead to “try later”."
        happened = f"The tool result was “{result.content}”."
        expect("try later" not in result.content.lower(), expected, happened)


@scenario("The courier answers at once")
def at_once(program):
    run = track(program, {"Q-21": ["at the harbour"]})
    expect_attempts(run, "Q-21", 1, "The courier is asked once.")
    run.expect_result("at the harbour")
    run.expect_printed("at the harbour")
    slept = sum(run.value.waits)
    expect(not slept, "There is nothing to wait for.", f"It waited {slept:.2g} seconds.")


@scenario("The courier is busy once")
def busy_once(program):
    run = track(program, {"T-60": ["busy", "at the depot"]})
    expect_attempts(run, "T-60", 2, "It takes two attempts.")
    run.expect_result("at the depot")
    expect_no_try_later(run)


@scenario("The courier is busy twice for each of eight parcels")
def busy_twice(program):
    parcels = {f"R-{n}": ["busy", "busy", f"on train {n}"] for n in range(8)}
    run = track(program, parcels)
    for n, parcel in enumerate(parcels):
        expect_attempts(run, parcel, 3, "Each parcel gets three attempts of its own.")
        run.expect_result(f"on train {n}", n)
    for first, second in zip(run.value.waits[1::3], run.value.waits[2::3], strict=False):
        happened = f"The waits were {first:.2g} and {second:.2g} seconds."
        expect(0 < first < second, "There are two waits, and the second is longer.", happened)


@scenario("The courier stays busy")
def stays_busy(program):
    run = track(program, {"S-54": ["busy"]})
    expect_attempts(run, "S-54", 3, "The tool gives up after three attempts.")
    run.expect_result("try later")
    last = run.value.waits[-1]
    expect(not last, "There is no wait after the last attempt.", f"It waited {last:.2g} seconds.")


@scenario("A parcel that does not exist, and an account that is closed")
def other_errors(program):
    run = track(program, {"X-0": ["unknown"], "Y-3": ["closed"], "Z-9": ["busy", "unknown"]})
    for parcel, count in ("X-0", 1), ("Y-3", 1), ("Z-9", 2):
        expect_attempts(run, parcel, count, "An error other than Busy is not retried.")
    run.expect_result("There is no parcel X-0")
    run.expect_result("This account is closed", 1)
    run.expect_result("There is no parcel Z-9", 2)
    expect_no_try_later(run)


@scenario("The provider refuses the key")
def bad_key(program):
    program.run(error(401)).expect_printed(SORRY)


@scenario("The provider goes down after the tool has run")
def outage(program):
    replies = call_tool("track|parcel", "P-7"), *[error(503, retry_after=0)] * 20
    program.run(*replies).expect_printed(SORRY)
