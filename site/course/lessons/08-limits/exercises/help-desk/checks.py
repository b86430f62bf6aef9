import json
import re

from grading import call_tool, expect, report, scenario
from py_agent import wire
from py_agent.testing import ScriptedModel

PASSED_ON = "Passed to a colleague"


def serve(program, *orders, padding=""):
    """Each order is its id, what the tool says of it, and how often the model will ask."""
    questions = [f"What about order {id}?{padding}" for id, _, _ in orders]
    refunds = {id: status for id, status, _ in orders}
    steps = dict.fromkeys(refunds, 0)
    checks = {id: times for id, _, times in orders}

    # The program decides when a question ends, so each reply goes by the question that was sent.
    def reply(request):
        asked = re.findall(r"order (\w-\d+)", " ".join(m.text for m in request.messages))
        expect(asked, "The questions come from desk.QUESTIONS.", "The model was asked another.")
        steps[asked[-1]] += 1
        if steps[asked[-1]] > checks[asked[-1]]:
            return report(request)
        return call_tool("refund", asked[-1])(request)

    desk = f"QUESTIONS = {questions}\nREFUNDS = {refunds}"
    return program.run(*[reply] * 40, files={"desk.py": desk}), steps


def tokens_in_first_step(run, id):
    """As the scripted model counts them, which includes the program's own prompt and tools."""
    body = json.dumps(wire.write_request("chat", run.requests[0]) | {"stream": False})
    model = ScriptedModel(call_tool("refund", id))
    response = model.respond("POST", "/v1/chat/completions", body.encode())
    return json.loads(response.chunks[0])["usage"]["total_tokens"]


def expect_passed_on(run, count):
    printed = run.output.casefold().count(PASSED_ON.casefold())
    expected = f"“{PASSED_ON}.” is printed once for each question that reaches a limit: {count}."
    expect(printed == count, expected, f"It was printed {printed} time{'s' * (printed != 1)}.")


@scenario("A question that needs all four steps")
def four_steps(program):
    run, steps = serve(program, ("D-31", "Paid on 3 May.", 3))
    expect(steps["D-31"] == 4, "It gets its answer in step 4.", f"It got {steps['D-31']} steps.")
    run.expect_printed("Paid on 3 May.")
    expect_passed_on(run, 0)


@scenario("A runaway, with another customer waiting")
def runaway(program):
    run, steps = serve(program, ("E-44", "Check again.", 99), ("F-12", "Paid by cheque.", 1))
    expect(steps["E-44"] <= 4, "It is stopped after 4 steps.", f"It took {steps['E-44']}.")
    run.expect_printed(PASSED_ON)
    expect(steps["F-12"], "The next question is answered.", "It was never sent.")
    run.expect_printed("Paid by cheque.")
    expect_passed_on(run, 1)


@scenario("A tool result as long as a chapter")
def long_result(program):
    run, steps = serve(program, ("G-75", "The bank has not replied. " * 400, 99))
    expect(
        steps["G-75"] <= 2,
        "It is stopped after step 2, which alone sends over 2,000 tokens.",
        f"It took {steps['G-75']} steps.",
    )
    run.expect_printed(PASSED_ON)


@scenario("Each customer has their own conversation")
def private(program):
    orders = ("H-20", "Paid in cash.", 1), ("J-63", "Check again.", 99), ("K-98", "Paid twice.", 1)
    run, _ = serve(program, *orders)
    run.expect_printed("Paid twice.")
    for request in run.requests:
        held = sorted(set(re.findall(r"[HJK]-\d+", " ".join(m.text for m in request.messages))))
        expect(len(held) == 1, "A request is about one order.", f"One held {' and '.join(held)}.")


@scenario("Questions that use 1,999 and 2,000 tokens in their first step")
def at_the_limit(program):
    orders = ("L-52", "Paid by card.", 1), ("M-47", "Paid by post.", 1)
    short, _ = serve(program, *orders)
    short.expect_steps(1)
    used = tokens_in_first_step(short, "L-52")
    for tokens, allowed, passed_on in ((1999, 2, 0), (2000, 1, 2)):
        # The scripted model counts four characters as one token.
        run, steps = serve(program, *orders, padding=" Hi." * (tokens - used))
        for taken in steps.values():
            expected = f"After {tokens:,} tokens, a question ends with step {allowed}."
            expect(taken == allowed, expected, f"One ended with step {taken}.")
        expect_passed_on(run, passed_on)
