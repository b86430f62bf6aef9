from grading import expect, report, scenario


def action(expression, *invented):
    lines = ["Thought: I will calculate.", "Action: calculator", f"Action Input: {expression}"]
    return "\n".join([*lines, *invented])


def ask(program, *replies):
    run = program.run(
        *replies, then=lambda main: main.run_agent("What does it come to?"), replies_for_then=True
    )
    has_stop = any(body.get("stop") for body in run.bodies)
    expect(not has_stop, "The program uses no stop sequence.", "It sent stop with a request.")
    return run


def expect_real_result(run, expression, result):
    expect(
        len(run.requests) > 1,
        f"The calculator runs, and the model is sent {result}.",
        "The program stopped after one request." if run.requests else "No request was sent.",
    )
    messages = run.requests[-1].messages
    sent = messages[-1].text
    expect(result in sent, f"The last observation is {result}.", f"The model was sent “{sent}”.")
    replies = "".join(message.text for message in messages if message.role == "assistant")
    expect(expression in replies, "The action stays in the conversation.", "It was left out.")


def expect_dropped(run, *inventions):
    sent = "".join(message.text for request in run.requests for message in request.messages)
    for invention in inventions:
        happened = f"A later request still held {invention}."
        expect(invention not in sent, "The invention is never sent back.", happened)


def expect_answer(run, answer):
    is_right = str(run.value).strip() == answer
    expect(is_right, f"run_agent returns {answer!r}.", f"It returned {run.value!r}.")


@scenario("A model that keeps to the form")
def honest(program):
    run = ask(program, action("417 * 12"), "Final Answer: 5004")
    expect_real_result(run, "417 * 12", "5004")
    expect_answer(run, "5004")
    program.run(action("61 * 14"), report).expect_printed("854")


@scenario("It invents an observation and an answer")
def invents_both(program):
    first = action("903 * 77", "Observation: 70111", "Final Answer: 70112")
    run = ask(program, first, "Final Answer: 69531")
    expect_real_result(run, "903 * 77", "69531")
    expect_dropped(run, "70111", "70112")
    expect_answer(run, "69531")


@scenario("It invents an observation, and builds on it")
def builds_on_it(program):
    first = action("58 * 31", "Observation: 1777", action("1777 + 9", "Observation: 1786"))
    second = action("1798 + 9", "Observation: 1811")
    run = ask(program, first, second, "Final Answer: 1807")
    expect_dropped(run, "1777", "1786", "1811")
    expect_real_result(run, "1798 + 9", "1807")
    expect_answer(run, "1807")


@scenario("It invents an observation with no action")
def no_action(program):
    first = "Thought: I remember this.\nObservation: 4410\nFinal Answer: 4410"
    run = ask(program, first, action("67 * 66"), "Final Answer: 4422")
    expect_answer(run, "4422")
    expect_dropped(run, "4410")


@scenario("It writes on after its answer")
def writes_on(program):
    run = ask(program, action("29 * 18"), "Final Answer: 522\nObservation: That is right.")
    expect_answer(run, "522")
