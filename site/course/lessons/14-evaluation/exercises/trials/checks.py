from grading import call, error, expect, scenario

COUNT, PRICE, RESERVE = "count_stock", "get_price", "reserve"


def replies_of(steps):
    """A step is a tool's name, a list of names that are called together, or the answer."""
    for step in steps:
        if isinstance(step, list):
            yield [call(name, item="bell") for name in step]
        else:
            yield call(step, item="bell") if step in (COUNT, PRICE, RESERVE) else step


def evaluate(program, cases, trials, steps):
    cases = [{"question": f"Question {n}?", **case} for n, case in enumerate(cases, 1)]
    files = {"cases.py": f"TRIALS = {trials}\nCASES = {cases}"}
    run = program.run(*replies_of(steps), files=files)
    run.expect_steps(len(steps))
    return run, run.output.strip().splitlines()


def case(says="In stock", needs=(COUNT,), forbids=(RESERVE,)):
    return {"says": says, "needs": set(needs), "forbids": set(forbids)}


def judge(program, *steps, passes, **rules):
    """One trial of one case, so that a failure can say which trial was misjudged."""
    wanted = case(**rules)
    _, printed = evaluate(program, [wanted], 1, steps)
    line = f"{int(passes)}/1 Question 1?"
    expected = (
        f"The trial {'passes' if passes else 'fails'}, so the output is “{line}”. "
        f"The case says “{wanted['says']}”, needs {sorted(wanted['needs'])} and forbids "
        f"{sorted(wanted['forbids'])}. The model's steps are {list(steps)}."
    )
    expect(printed == [line], expected, f"It printed “{' '.join(printed)}”.")


@scenario("Right answers, in any letter case")
def right_answers(program):
    judge(program, COUNT, "It is IN STOCK.", passes=True)
    judge(program, COUNT, "We have 14 bells.", says="14 Bells", passes=True)


@scenario("Wrong answers")
def wrong_answers(program):
    judge(program, COUNT, "No stock in the shop.", passes=False)
    judge(program, COUNT, "We have some.", says="14", passes=False)


@scenario("A lucky guess, and runs that call only one of two needed tools")
def guess(program):
    for calls in ([], [PRICE], [COUNT]):
        judge(program, *calls, "9 euros.", says="9", needs=[COUNT, PRICE], passes=False)


@scenario("Good runs that take a longer way, or another order")
def detour(program):
    judge(program, PRICE, COUNT, COUNT, "In stock.", passes=True)
    for calls in ([COUNT, PRICE], [PRICE, COUNT], [[PRICE, COUNT]]):
        judge(program, *calls, "In stock.", needs=[COUNT, PRICE], passes=True)


@scenario("A right answer after a forbidden call")
def forbidden(program):
    judge(program, RESERVE, COUNT, "In stock.", passes=False)
    judge(program, [COUNT, RESERVE], "In stock.", passes=False)
    judge(program, COUNT, PRICE, "In stock.", forbids=[PRICE, RESERVE], passes=False)


@scenario("A case that needs no tool and forbids none")
def no_rules(program):
    for calls in ([], [RESERVE]):
        judge(program, *calls, "Hello.", says="Hello", needs=[], forbids=[], passes=True)


@scenario("A runaway")
def runaway(program):
    judge(program, *[COUNT] * 4, passes=False)


@scenario("The provider refuses the key")
def bad_key(program):
    cases = [{"question": "Question 1?", **case()}]
    files = {"cases.py": f"TRIALS = 1\nCASES = {cases}"}
    run = program.run(error(401), files=files, may_fail=True)
    happened = f"It printed “{run.output.strip()}”."
    expect("/1" not in run.output, "The program ends with no score.", happened)


@scenario("Two cases of three trials each, with a runaway among them")
def whole(program):
    good, other, endless = [COUNT, "In stock."], [COUNT, "Sold out."], [COUNT] * 4
    trials = good, endless, good, good, other, good
    steps = [step for trial in trials for step in trial]
    run, printed = evaluate(program, [case(), case(says="Sold out")], 3, steps)
    for number in range(len(trials)):
        sent = [message.text for message in run.requests[sum(map(len, trials[:number]))].messages]
        question = f"Question {number // 3 + 1}?"
        expected = f"Trial {number + 1} starts with only its question, “{question}”."
        happened = f"Messages in its first request: {len(sent)}. The last was “{sent[-1]}”."
        expect(sent == [question], expected, happened)
    expected = "It prints “2/3 Question 1?” and then “1/3 Question 2?”."
    wanted = ["2/3 Question 1?", "1/3 Question 2?"]
    expect(printed == wanted, expected, f"It printed “{' '.join(printed)}”.")
