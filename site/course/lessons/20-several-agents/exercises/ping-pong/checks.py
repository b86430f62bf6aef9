import re

from grading import call_tool, expect, scenario

COLLEAGUE = "A colleague will call you"


def answer_to(message):
    return f"Here is my answer to “{message}”"


def talk(program, hand_offs):
    """`hand_offs` says how often each message is passed on. Gives the agents that ran for each."""
    ran = {message: [] for message in hand_offs}
    before = {}
    answered = []

    def reply(request):
        if request.messages[-1].tool_results:
            return "One moment."
        *earlier, message = (message.text for message in request.messages)
        expect(message in ran, "An agent is sent the customer's message.", f"It got “{message}”.")
        expect(message not in earlier, "It is sent once.", "It was there more than once.")
        for said in (text for each in answered for text in (each, answer_to(each))):
            expected = f"The conversation goes on, so “{said}” is sent with “{message}”."
            expect(said in earlier, expected, "That earlier message was missing.")
            expect(earlier.count(said) == 1, expected, "That earlier message was repeated.")
        first = before.setdefault(message, earlier)
        expected = f"Each agent gets the conversation as it was before “{message}”."
        expect(earlier == first, expected, f"The first got {first}, and a later one {earlier}.")
        name = re.search("name: (sales|workshop)", request.system)
        expect(name, "The agents are named sales and workshop.", "One had another name, or none.")
        ran[message].append(name[1])
        if len(ran[message]) <= hand_offs[message]:
            return call_tool("hand")(request)
        answered.append(message)
        return answer_to(message)

    run = program.run(*[reply] * 50, files={"chat.py": f"MESSAGES = {list(hand_offs)}"})
    for message in answered:
        times = run.output.count(answer_to(message))
        expected = f"The answer to “{message}” is printed once."
        expect(times == 1, expected, f"It was printed {times} times.")
    return run, ran


def expect_route(ran, message, *agents):
    went = ", ".join(ran[message]) or "nobody"
    expected = f"“{message}” goes to {', '.join(agents)}."
    expect(ran[message] == list(agents), expected, f"It went to {went}.")


def expect_colleagues(run, count):
    times = run.output.lower().count(COLLEAGUE.lower())
    expected = f"“{COLLEAGUE}.” is printed {count} times."
    expect(times == count, expected, f"It was printed {times} time{'s' * (times != 1)}.")


@scenario("The workshop takes over and stays, until it hands back to sales")
def one_way(program):
    hand_offs = {"I ride a tandem.": 0, "It creaks.": 1, "Is that bad?": 0, "Sell me one.": 1}
    run, ran = talk(program, hand_offs | {"Thank you.": 0})
    expect_route(ran, "I ride a tandem.", "sales")
    expect_route(ran, "It creaks.", "sales", "workshop")
    expect_route(ran, "Is that bad?", "workshop")
    expect_route(ran, "Sell me one.", "workshop", "sales")
    expect_route(ran, "Thank you.", "sales")
    expect_colleagues(run, 0)


@scenario("Two messages are each passed there and back")
def there_and_back(program):
    run, ran = talk(program, {"Is a new fork dear?": 2, "And a wheel?": 2})
    for message in ran:
        expect_route(ran, message, "sales", "workshop", "sales")
    expect_colleagues(run, 0)


@scenario("Neither agent will answer two of the messages")
def endless(program):
    hand_offs = {"I am Noor.": 0, "Whose fault is it?": 99, "Are you open?": 0, "Who pays?": 99}
    run, ran = talk(program, hand_offs | {"Goodbye.": 1})
    for (message, agents), runs in zip(ran.items(), (1, 3, 1, 3, 2), strict=True):
        expected = f"Runs for “{message}”: {runs}."
        expect(len(agents) == runs, expected, f"It was run {len(agents)} times.")
    expect_colleagues(run, 2)
