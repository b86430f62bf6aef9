from dataclasses import replace

from anthropic.resources import Messages
from anthropic.types import TextBlock, ThinkingBlock
from grading import call, expect, report, saying, scenario, truncated

QUESTION = "What is 37 times 3, plus 8?"
MULTIPLY = call("multiply", a=37, b=3)


def ask(program, *replies, may_fail=False, **limit):
    def then(main):
        return main.run_agent(QUESTION, **limit)

    return program.run(*replies, then=then, replies_for_then=True, may_fail=may_fail)


def expect_answer(run, answer):
    expect(run.value == answer, f"run_agent returns {answer!r}.", f"It returned {run.value!r}.")


def expect_runtime_error(run, steps):
    expected, sent = f"run_agent raises RuntimeError after step {steps}.", len(run.requests)
    expect(sent == steps, expected, f"It went to step {sent}.")
    happened = f"It raised {run.error}" if run.error else f"It returned {run.value!r}."
    expect(isinstance(run.exception, RuntimeError), expected, happened)


@scenario("One tool call at a time")
def in_turn(program):
    run = program.run(MULTIPLY, call("add", a=111, b=8), report)
    run.expect_result("111")
    run.expect_result("119", 1)
    run.expect_printed("119")


@scenario("The model says what it will do, then calls a tool")
def text_first(program):
    run = ask(program, saying("I will multiply first.", call("multiply", a=52, b=6)), "It is 312.")
    run.expect_steps(2)
    run.expect_result("312")
    expect_answer(run, "It is 312.")


@scenario("Two tool calls in one reply")
def together(program):
    run = ask(program, [call("power", a=3, b=5), call("add", a=400, b=56)], "243 and 456.")
    run.expect_result("243")
    run.expect_result("456", 1)
    expect_answer(run, "243 and 456.")


@scenario("Text and three calls in one reply")
def three(program):
    calls = [call("add", a=a, b=5) for a in (60, 70, 80)]
    run = ask(program, saying("All at once.", *calls), "Done.")
    for index, result in enumerate(("65", "75", "85")):
        run.expect_result(result, index)
    expect_answer(run, "Done.")


@scenario("An answer that starts with thinking, and has two text blocks")
def thinking(program):
    create = Messages.create

    # A scripted reply has one text block, so the others are added as the SDK returns it.
    def create_with_more_blocks(*arguments, **options):
        reply = create(*arguments, **options)
        if not options.get("stream"):
            reply.content = [
                ThinkingBlock(type="thinking", thinking="I know this one.", signature="signed"),
                TextBlock(type="text", text="The answer"),
                TextBlock(type="text", text=" is 119."),
            ]
        return reply

    Messages.create = create_with_more_blocks
    try:
        run = program.run(
            "The answer is 119.", then=lambda main: main.run_agent(QUESTION), replies_for_then=True
        )
    finally:
        Messages.create = create
    # The blocks may be joined with a space or a line break.
    is_whole = str(run.value).split() == ["The", "answer", "is", "119."]
    expect(is_whole, "run_agent returns 'The answer is 119.'.", f"It returned {run.value!r}.")


@scenario("A reply that is cut off")
def cut_off(program):
    expect_runtime_error(ask(program, truncated("The answer is 10"), may_fail=True), 1)
    expect_runtime_error(ask(program, MULTIPLY, truncated("That makes"), may_fail=True), 2)


@scenario("A tool call that is cut off")
def call_cut_off(program):
    half_a_call = replace(saying("", call("multiply", a=37)), stop="truncated")
    expect_runtime_error(ask(program, half_a_call, may_fail=True), 1)


@scenario("The limit on steps still holds")
def runaway(program):
    expect_runtime_error(ask(program, *[MULTIPLY] * 6, may_fail=True, max_iterations=3), 3)
