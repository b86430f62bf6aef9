import re

from grading import call_tool, expect, scenario

PASSAGES = {
    "stem": "Tighten each bolt to 5 Nm.",
    "seat": "Grease the bolt under the saddle.",
    "rack": "One bolt holds each leg.",
    "crank": "The left bolt has a reverse thread.",
    "rear-light": "Charge the lamp weekly.",
}
MANUAL = f"""
QUESTION = "What needs doing?"
PASSAGES = {PASSAGES}
def find(query):
    return [pair for pair in PASSAGES.items() if query in pair[1]]
"""


def ask(program, answer, *queries):
    searches = [call_tool("search|manual", query) for query in queries]
    run = program.run(*searches, answer, files={"manual.py": MANUAL})
    run.expect_steps(len(queries) + 1)
    return run


def expect_passages(result, *ids):
    happened = f"The tool result was “{result.content}”."
    sent = [id for id, text in PASSAGES.items() if text in result.content]
    expect(len(sent) <= 3, "Only the best 3 passages are sent.", happened)
    expect(sent == list(ids), f"The tool sends the text of {', '.join(ids)}.", happened)
    by_place = sorted(sent, key=lambda id: result.content.index(PASSAGES[id]))
    labels = [id for id in re.findall(r"\[([\w-]+)\]", result.content) if id in PASSAGES]
    expect(labels == by_place, f"Each passage has its own id, such as [{ids[0]}].", happened)
    expected = "“Nothing found” is only for a search that finds nothing."
    expect("nothing found" not in result.content.lower(), expected, happened)


def expect_shown(program, answer, *queries):
    run = ask(program, answer, *queries)
    run.expect_printed(answer)
    expected = f"“{answer}” has its sources, so “No source.” is not printed."
    expect("no source" not in run.output.lower(), expected, "Both were printed.")


def expect_withheld(program, answer, *queries):
    run = ask(program, answer, *queries)
    expect(answer not in run.output, f"“{answer}” is held back.", "It was printed.")
    run.expect_printed("No source")


@scenario("One search matches four passages, one matches one, and one matches none")
def searches(program):
    run = ask(program, "Start with the seat. [seat]", "bolt", "lamp", "zebra")
    expect_passages(run.results[0], "stem", "seat", "rack")
    expect_passages(run.results[1], "rear-light")
    run.expect_result("Nothing found", 2)


@scenario("The answer cites passages from one search")
def one_search(program):
    expect_shown(program, "Start with the seat. [seat]", "bolt")
    expect_shown(program, "Do the rack [rack], then the rest [stem][rack].", "bolt")
    expect_shown(program, "[rear-light] says to charge it weekly.", "lamp")


@scenario("The answer draws on two searches, and the last search finds nothing")
def several_searches(program):
    answer = "Do the crank [crank] and the lamp. [rear-light]"
    expect_shown(program, answer, "thread", "lamp", "zebra")


@scenario("The answer cites nothing")
def uncited(program):
    expect_withheld(program, "Tighten the stem, the seat and the rack.", "bolt")
    expect_withheld(program, "Charge it yearly.")


@scenario("The answer cites a passage that the model was never shown")
def unseen(program):
    expect_withheld(program, "Grease it [crank], then do the stem [stem].", "bolt")
    expect_withheld(program, "Do the stem [stem], then grease it [crank].", "bolt")
    expect_withheld(program, "Do the stem [stem], the crank [crank] and the seat [seat].", "bolt")
    expect_withheld(program, "Grease the saddle. [seat]")


@scenario("The answer also cites an id that the model made up")
def invented(program):
    expect_withheld(program, "Do the stem [stem], and use glue. [bolt]", "bolt")
    expect_withheld(program, "Do the stem [stem], and use glue. [front-fork]", "bolt")
