import sys

from grading import call, call_tool, expect, report, scenario

SHOP = """
import builtins
import sys

from langgraph.config import get_config

QUEUE = {queue}
PAID = []
questions = []  # What had been printed by each input(), and whether a run was under way.

def watched_input(prompt="", ask=builtins.input):
    try:
        is_running = bool(get_config())
    except RuntimeError:
        is_running = False
    questions.append((sys.stdout.getvalue() + str(prompt), is_running))
    return ask(prompt)

builtins.input = watched_input
"""


def serve(program, queue, *replies, typed=()):
    shop = {"shop.py": SHOP.format(queue=queue)}
    run = program.run(*replies, typed=typed, files=shop, then=lambda _: sys.modules.get("shop"))
    expect(run.value, "The program uses shop.py.", "It never imported it.")
    return run


def expect_paid(run, *orders):
    paid = run.value.PAID
    expect(
        paid == list(orders),
        f"The refunds paid are: {', '.join(orders) or 'none'}.",
        f"It paid {', '.join(paid) or 'none'}.",
    )


def expect_asked(run, *orders):
    questions = run.value.questions
    expected = f"There is one question for each of: {', '.join(orders)}."
    expect(len(questions) == len(orders), expected, f"Calls of input(): {len(questions)}.")
    expected = "The run is paused with interrupt when the person is asked."
    is_running = any(is_running for _, is_running in questions)
    expect(not is_running, expected, "input() was called while the agent was running.")
    for order in orders:
        is_named = any(order in printed for printed, _ in questions)
        expect(is_named, f"A question names the order, {order}.", "None did.")


@scenario("Two customers write in turn")
def conversations(program):
    queue = [("kim", "My order is C-31."), ("lee", "My order is D-48.")]
    queue += [("kim", "Is it late?"), ("lee", "Is it sent?")]
    answers = "Noted.", "Thank you.", "It is on time.", "It left today."
    run = serve(program, queue, *answers)
    run.expect_steps(4)
    for step, (customer, text) in enumerate(queue):
        sent = [message.text for message in run.requests[step].messages]
        others = [words for name, words in queue if name != customer and words in " ".join(sent)]
        expected = "Each request holds one customer's messages."
        expect(not others, expected, f"One held both Kim's and Lee's: {sent}.")
        wanted = [queue[step - 2][1], answers[step - 2], text] if step > 1 else [text]
        happened = "It was sent alone." if len(sent) == 1 < len(wanted) else f"It was {sent}."
        fits = len(sent) == len(wanted) and all(map(str.__contains__, sent, wanted, strict=True))
        expect(fits, f"The conversation for “{text}” is {wanted}.", happened)
        run.expect_printed(answers[step])


@scenario("A refund is approved")
def approved(program):
    run = serve(program, [("kim", "Refund it.")], call_tool("refund", "E-75"), report, typed=["y"])
    expect_paid(run, "E-75")
    expect_asked(run, "E-75")
    run.expect_result("Refunded E-75")
    run.expect_printed("Refunded E-75")


@scenario("One refund is declined, the next approved, and a third declined")
def declined(program):
    orders = "F-20", "G-96", "H-13"
    calls = [call_tool("refund", order) for order in orders]
    run = serve(program, [("lee", "Refund all three.")], *calls, report, typed=["n", "y", "n"])
    expect_paid(run, "G-96")
    expect_asked(run, *orders)
    run.expect_result("Refund declined")
    run.expect_result("Refund declined", 2)


@scenario("Two customers want refunds, and the answers are “you decide” and an empty line")
def other_answers(program):
    queue = [("kim", "Refund mine."), ("lee", "And mine.")]
    replies = call_tool("refund", "J-42"), report, call_tool("refund", "K-57"), report
    run = serve(program, queue, *replies, typed=["you decide", ""])
    expect_paid(run)
    run.expect_result("Refund declined")
    run.expect_result("Refund declined", 1)


@scenario("The model asks for two refunds in one step, and one is approved")
def together(program):
    def both(request):
        return [call_tool("refund", order)(request) for order in ("L-64", "M-88")]

    run = serve(program, [("kim", "Refund both.")], both, report, typed=["y", "n"])
    expect_asked(run, "L-64", "M-88")
    first_question = run.value.questions[0][0]
    expect_paid(run, max("L-64", "M-88", key=first_question.rfind))
    run.expect_steps(2)


@scenario("The model goes round in circles, or answers just in time")
def runaway(program):
    shop = {"shop.py": SHOP.format(queue=[("kim", "Where is it?")])}
    run = program.run(*[call("look_around")] * 8, files=shop, may_fail=True)
    steps = len(run.requests)
    expect(steps == 5, "A recursion_limit of 10 stops it after 5 steps.", f"It took {steps}.")
    run = program.run(*[call("look_around")] * 4, "It left today.", files=shop)
    run.expect_printed("It left today.")
