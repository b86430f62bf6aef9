from grading import call, expect, report, saying, scenario

SHOP = {"shop.py": "STOCK = {'bell': 61, 'lock': 207}\nPRICES = {'bell': 11, 'lock': 35}"}
QUESTION = "What can you tell me about locks and bells?"
PRICE = call("get_price", item="bell")


def ask(program, *replies, may_fail=False, **limit):
    def then(main):
        return main.run_agent(QUESTION, **limit)

    return program.run(*replies, files=SHOP, then=then, replies_for_then=True, may_fail=may_fail)


def expect_answer(run, answer):
    expect(run.value == answer, f"run_agent returns {answer!r}.", f"It returned {run.value!r}.")


def expect_giving_up(program, count, **limit):
    run = ask(program, *[PRICE] * 12, may_fail=True, **limit)
    sent = len(run.requests)
    expect(sent == count, f"The loop gives up after {count} requests.", f"It sent {sent}.")
    expect(
        isinstance(run.exception, RuntimeError),
        "run_agent raises RuntimeError when it gives up.",
        f"It raised {run.error}" if run.error else f"It returned {run.value!r}.",
    )


@scenario("A question that needs no tool")
def no_tool(program):
    program.run("We open at nine.").expect_printed("We open at nine.")
    run = ask(program, "We close at six.")
    expect_answer(run, "We close at six.")
    expect(len(run.requests) == 1, "The first answer ends the loop.", "It asked again.")


@scenario("One tool call, then another")
def in_turn(program):
    calls = call("get_price", item="lock"), call("check_stock", item="bell")
    run = ask(program, *calls, report)
    run.expect_steps(3)
    sent = [message for message in run.requests[2].messages if message.role != "system"]
    roles = [message.role for message in sent]
    expect(
        roles == ["user", "assistant", "tool", "assistant", "tool"],
        "Step 3 sends the question, both calls and both results.",
        f"Its messages were: {', '.join(roles)}.",
    )
    expect(
        QUESTION in sent[0].text, "It sends the caller's question.", f"It sent {sent[0].text!r}."
    )
    for step, request in enumerate(run.requests, 1):
        expect(len(request.tools) >= 2, "Each request offers both tools.", f"Step {step} did not.")
    run.expect_result("35")
    run.expect_result("61", 1)
    expect_answer(run, report(run.requests[2]))


@scenario("Two tool calls in one reply")
def together(program):
    run = ask(program, [call("check_stock", item="lock"), PRICE], "That is both.")
    run.expect_result("207")
    run.expect_result("11", 1)
    expect_answer(run, "That is both.")


@scenario("A reply with text and three calls")
def with_text(program):
    calls = PRICE, call("get_price", item="lock"), call("check_stock", item="bell")
    run = ask(program, saying("Let me look.", *calls), "That is all three.")
    expect_answer(run, "That is all three.")
    for index, result in enumerate(("11", "35", "61")):
        run.expect_result(result, index)


@scenario("A model that never stops asking")
def runaway(program):
    expect_giving_up(program, 5)


@scenario("The caller sets max_iterations")
def other_limits(program):
    expect_giving_up(program, 2, max_iterations=2)
    expect_giving_up(program, 8, max_iterations=8)


@scenario("An answer in the last request that is allowed")
def just_in_time(program):
    expect_answer(ask(program, *[PRICE] * 4, "Just in time."), "Just in time.")
