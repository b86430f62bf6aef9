from grading import call_tool, expect, report, scenario

PASSED_ON = "Passed to a colleague"
STOCK = {"pump": 27, "saddle": 58}


def ask(program, questions, *replies, stock=STOCK, passed_on=0):
    run = program.run(*replies, files={"shop.py": f"QUESTIONS = {questions}\nSTOCK = {stock}"})
    times = run.output.lower().count(PASSED_ON.lower())
    expect(times == passed_on, f"Replies of “{PASSED_ON}.”: {passed_on}.", f"There were {times}.")
    return run


def expect_conversation(request, *texts):
    sent = [message.text for message in request.messages]
    expected = f"“{texts[-1]}” is sent with all that came before, once."
    for text in reversed(texts):
        expect(text in sent, expected, f"“{text}” was missing.")
    for text in texts:
        expect(sent.count(text) == 1, expected, f"“{text}” was there {sent.count(text)} times.")


@scenario("The model gets an item's name wrong")
def wrong_name(program):
    calls = call_tool("stock", "seat"), call_tool("stock", "saddle")
    run = ask(program, ["How many seats?"], *calls, report)
    for item in STOCK:
        run.expect_result(item)
    run.expect_printed("58")


@scenario("In another shop, it gets the name wrong twice")
def wrong_twice(program):
    stock = {"lamp": 41, "tyre": 16, "chain": 73}
    calls = [call_tool("stock", item) for item in ("light", "torch", "lamp")]
    run = ask(program, ["How many lights?"], *calls, report, stock=stock)
    for item in stock:
        run.expect_result(item, 1)
    run.expect_printed("41")


@scenario("Three questions make one conversation")
def remembers(program):
    said = ["I am Noor.", "Hello.", "I ride a tandem.", "A fine machine.", "Who am I?", "Noor."]
    run = ask(program, said[::2], *said[1::2])
    run.expect_steps(3)
    expect_conversation(run.requests[2], *said[:5])
    for answer in said[1::2]:
        run.expect_printed(answer)


@scenario("Two questions that each need all four steps")
def four_steps(program):
    pumps, saddles = ([*[call_tool("stock", item)] * 3, report] for item in STOCK)
    run = ask(program, ["How many pumps?", "And saddles?"], *pumps, *saddles)
    run.expect_printed("27")
    run.expect_printed("58")


@scenario("A runaway, between two other questions")
def runaway(program):
    for item in ("pump", "unicycle"):
        questions = ["I am Noor.", f"Keep counting every {item}.", "Are you open?"]

        def reply(request, item=item):
            if any("Are you open?" in message.text for message in request.messages):
                return "Until six."
            steps = sum(bool(message.tool_calls) for message in request.messages)
            expect(steps < 4, "It is stopped after 4 steps.", "It took a fifth.")
            return call_tool("stock", item)(request)

        run = ask(program, questions, "Hello.", *[reply] * 10, passed_on=1)
        run.expect_printed("Until six.")
        expect_conversation(run.requests[-1], "I am Noor.", "Hello.", "Are you open?")
        times = run.output.count("Hello.")
        expect(times == 1, "Each answer is printed once.", f"“Hello.” was printed {times} times.")
