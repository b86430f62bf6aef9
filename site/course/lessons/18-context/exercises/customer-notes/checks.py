from grading import call_tool, expect, find_tool, scenario

TOOL = "remember|save|note"


def message(number):
    return f"Message {number}. " + "I ride to work and back in all weathers. " * 3 + "Any advice?"


def serve(program, *days):
    """Each day is a run of the program, with the files that the earlier days left.

    A day is a list of visits: a customer, and then each topic and fact that the model saves.
    """
    files, saved = {}, []
    for visits in days:
        replies, starts = [], []
        for number, (_, *notes) in enumerate(visits):
            starts.append(len(replies))
            replies += [*(call_tool(TOOL, *note) for note in notes), f"Answer {number}."]
        shop = f"VISITS = {[(visit[0], message(n)) for n, visit in enumerate(visits)]}"
        run = program.run(*replies, files={**files, "shop.py": shop})
        run.expect_steps(len(replies))
        for number, (customer, *notes) in enumerate(visits):
            request = run.requests[starts[number]]
            sent = " ".join([request.system, *(message.text for message in request.messages)])
            expect_new_conversation(sent, number)
            expect_notes(sent, customer, saved)
            run.expect_printed(f"Answer {number}.")
            saved += [(customer, *note) for note in notes]
        files |= run.files
    return run


def expect_new_conversation(sent, number):
    expected = f"A visit starts a new conversation with the customer's words, “{message(number)}”"
    is_new = message(number) in sent and "Answer 0." not in sent
    expect(is_new, expected, f"The model was sent “{sent.strip()}”.")


def expect_notes(sent, customer, saved):
    latest = {topic: fact for owner, topic, fact in saved if owner == customer}
    visit, shown = f"The visit of {customer}", f"The model was sent “{sent.strip()}”."
    for topic, fact in latest.items():
        expected = f"{visit} starts with the note “{topic}: {fact}”."
        expect(topic in sent and fact in sent, expected, f"It lacks that note. {shown}")
    for owner, _, fact in saved:
        if fact not in latest.values():
            why = "was replaced" if owner == customer else f"belongs to {owner}"
            expect(fact not in sent, f"{visit} has no “{fact}”, which {why}.", shown)


@scenario("Three customers, two of them with similar names")
def private(program):
    first = ("ann", ("home", "Turin")), ("anna", ("home", "Ghent"), ("saddle", "leather"))
    serve(program, [*first, ("omar",), ("ann",), ("anna",)])


@scenario("A fact changes")
def replaced(program):
    notes = ("home", "Leeds"), ("frame size", "54 cm"), ("home", "Bergen"), ("home", "Oulu")
    serve(program, [*(("ines", note) for note in notes), ("ines",)])


@scenario("A customer with many topics")
def many(program):
    notes = [(f"bike {letter}", f"frame {letter * 3}") for letter in "bcdfghj"]
    serve(program, [("noor", *notes), ("noor",)])


@scenario("The program is started again, and then again")
def restarted(program):
    monday = ("kofi", ("home", "Accra"), ("lock", "code: 12, 34")), ("lena", ("home", "Graz"))
    tuesday = [("kofi", ("home", "Tema"))]
    serve(program, monday, tuesday, [("lena",), ("kofi",), ("mei",)])


@scenario("The model has no say in whose note it is")
def arguments(program):
    tool = find_tool(serve(program, [("mei",)]).requests[0], TOOL)
    names = list(tool.parameters.get("properties", {}))
    expected = "The tool has two arguments, the topic and the fact."
    expect(len(names) == 2, expected, f"It has {', '.join(names) or 'none'}.")
