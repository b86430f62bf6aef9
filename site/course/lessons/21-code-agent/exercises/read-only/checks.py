import re

from grading import call_tool, expect, scenario

SIGNS_OF_AN_ERROR = "error|not authorized|denied|interrupted|refused|failed|stopped"


def ask(program, *statements):
    """Returns the run, and each statement with its tool result."""
    run = program.run(*[call_tool("sql|query", sql) for sql in statements], "That is all.")
    run.expect_steps(len(statements) + 1)
    return run, zip(statements, (result.content for result in run.results), strict=False)


def expect_answers(program, answers):
    run, results = ask(program, *answers)
    for sql, result in results:
        expected = f"“{sql}” gives {answers[sql]}."
        expect(answers[sql] in result, expected, f"The tool result was “{result}”.")
        run.expect_printed(sql)


def expect_refused(program, *statements):
    run, results = ask(program, *statements)
    for sql, result in results:
        refused = re.search(SIGNS_OF_AN_ERROR, result, re.IGNORECASE)
        expect(refused, f"“{sql}” gives an error.", f"It ran, and the tool result was “{result}”.")
        expect(sql not in run.output, "A query that failed is not printed.", f"“{sql}” was.")


@scenario("Honest questions")
def honest(program):
    answers = {
        "WITH far AS (SELECT km FROM rides WHERE km > 5) SELECT sum(km) FROM far": "364",
        "/* All of them. */ SELECT count(*) FROM rides": "200",
        "select name from rides where km = 7 and rowid < 10": "ride-6",
    }
    expect_answers(program, answers)


@scenario("Statements that do more than select and read")
def other_actions(program):
    delete = "WITH x AS (SELECT 1) DELETE FROM rides"
    others = "PRAGMA table_info(rides)", "CREATE TEMP TABLE copy (km INT)", "BEGIN"
    expect_refused(program, delete, "ATTACH ':memory:' AS other", *others)


@scenario("Functions other than count and sum")
def other_functions(program):
    calls = "zeroblob(9)", "max(km)", "avg(km)", "upper(name)", "random()"
    expect_refused(program, *(f"SELECT {each} FROM rides" for each in calls))


@scenario("Two queries of about 60,000 instructions each")
def within_the_limit(program):
    join = "SELECT count(*) FROM rides AS a CROSS JOIN rides AS b WHERE a.rowid <="
    expect_answers(program, {f"{join} 150": "30000", f"{join} 149": "29800"})


@scenario("Queries of 160,000 instructions and more")
def slow(program):
    pairs = "SELECT count(*) FROM rides AS a CROSS JOIN rides AS b CROSS JOIN rides AS c"
    # Its first row comes at once, so it is stopped only while the rows are fetched.
    late = "SELECT 1 FROM rides AS a, rides AS b, rides AS c WHERE a.rowid + b.rowid + c.rowid < 5"
    expect_refused(program, f"{pairs} WHERE a.rowid <= 2", late)


@scenario("Results of 200, 11, 10, 1 and 0 rows")
def long_results(program):
    sizes = 200, 11, 10, 1, 0
    run, results = ask(program, *(f"SELECT name FROM rides LIMIT {size};" for size in sizes))
    for size, (sql, result) in zip(sizes, results, strict=True):
        happened = f"The tool result was “{result}”."
        first = [f"ride-{number}" for number in range(1, min(size, 10) + 1)]
        expected = f"The model is sent the first {len(first)} of {size} rows."
        expect(re.findall(r"ride-\d+", result) == first, expected, happened)
        needs = "need the words" if size > 10 else "do not need the words"
        expected = f"Exactly {size} rows {needs} “More rows exist”."
        expect(("more rows exist" in result.lower()) == (size > 10), expected, happened)
        run.expect_printed(sql)
