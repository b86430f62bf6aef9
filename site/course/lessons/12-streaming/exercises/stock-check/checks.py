import sys

from grading import call_tool, expect, saying, scenario

OPENING = "One moment while I ask around."
ANSWER = "I have heard from every branch that you named."
# Overlap is counted and not timed, so a slow computer gets the same verdict.
BRANCHES = """
import asyncio
import sys

STOCK = {stock}
asking = []
at_once = []  # For each call, how many were under way.
printed = dict()  # The output by the time that each branch was asked.
flushed = []  # The output at each flush.
sys.stdout.flush = lambda: flushed.append(sys.stdout.getvalue())

def count(branch):
    at_once.append(len(asking) + 1)
    printed.setdefault(branch, sys.stdout.getvalue())
    return STOCK[branch]

async def acount(branch):
    number = count(branch)
    asking.append(branch)
    for _ in range(20):
        await asyncio.sleep(0)
    asking.remove(branch)
    return number
"""


def ask(program, *names):
    """Returns the run, whose `value` is branches.py as the program left it."""
    stock = {name: 31 + number for number, name in enumerate(names)}

    def calls(request):
        return saying(OPENING, *(call_tool("stock", name)(request) for name in names))

    run = program.run(
        calls,
        ANSWER,
        files={"branches.py": BRANCHES.format(stock=stock)},
        then=lambda _: sys.modules.get("branches"),
    )
    for index, number in enumerate(stock.values()):
        run.expect_result(str(number), index)
    asked = getattr(run.value, "printed", ())
    for name in names:
        expect(name in asked, f"The tool asks the {name} branch.", "It never did.")
    return run


@scenario("Text is shown as it arrives")
def text(program):
    run = ask(program, "Mill")
    expect(run.bodies[0].get("stream"), "The request asks for a stream.", "It did not.")
    early = run.value.printed["Mill"]
    expected = f"“{OPENING}” is printed, unbroken, before the tool runs."
    expect(OPENING in early, expected, f"By then the output was “{early}”.")
    for said in (OPENING, ANSWER):
        times = run.output.count(said)
        expect(times == 1, f"“{said}” is printed once.", f"It was printed {times} times.")
        in_pieces = any(said[:3] in shown and said not in shown for shown in run.value.flushed)
        expected = f"The start of “{said}” is printed and flushed before the rest."
        expect(in_pieces, expected, "A terminal would have shown it all at once.")


@scenario("The user is told what each wait is for")
def progress(program):
    run = ask(program, "Quay", "Bridge")
    for name, early in run.value.printed.items():
        told = any(
            "checking" in line and name.lower() in line for line in early.lower().split("\n")
        )
        expected = f"A line with “Checking” and “{name}” is printed before that branch is asked."
        expect(told, expected, f"By then the output was “{early}”.")
    lines = sum("checking" in line for line in run.output.lower().split("\n"))
    expect(lines == 2, "Two tool calls make two lines with “Checking”.", f"Lines: {lines}.")


@scenario("Three branches are asked together")
def together(program):
    most = max(ask(program, "Park", "Dock", "Hill").value.at_once)
    expect(most == 3, "All three calls overlap.", f"The most at one time was {most}.")


@scenario("Seven branches do not swamp the server")
def limited(program):
    most = max(ask(program, "Ash", "Beech", "Cedar", "Elm", "Fir", "Oak", "Yew").value.at_once)
    expect(most <= 3, "No more than three are asked at once.", f"{most} were.")
