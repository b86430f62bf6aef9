from grading import call_tool, expect, report, scenario

# The checks have their own data, and ask for more than one book, so that no fixed answer passes.
DUE = {"Emma": "17 July", "Middlemarch": "24 May", "Persuasion": "9 June"}


def ask(program, title):
    loans = {"loans.py": f"DUE = {DUE}"}
    run = program.run(call_tool("due|loan|book", title), report, files=loans)
    run.expect_result(DUE[title])
    result = run.results[0].content
    expect("17 July" not in result, "The tool gives one book's day.", f"It gave “{result}”.")
    run.expect_printed(f"I found: {result}")


@scenario("The loan has been renewed")
def renewed(program):
    ask(program, "Middlemarch")


@scenario("Another book")
def another(program):
    ask(program, "Persuasion")
