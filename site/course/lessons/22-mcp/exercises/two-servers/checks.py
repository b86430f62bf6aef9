from grading import call, expect, report, scenario

ALLOWED = ["library__look_up", "shop__look_up"]
# A main.py with other servers and another `allowed`, which bridge.py must serve just as well.
OTHER_MAIN = """
import asyncio

from bridge import list_tools, run_tool
from mcp import Client
from servers import library, shop

ALLOWED = {"book_shop__buy", "town__look_up"}

async def main():
    async with Client(shop) as one, Client(library) as other:
        servers = {"book_shop": one, "town": other}
        tools = await list_tools(servers, ALLOWED)
        names = "book_shop__buy", "town__look_up", "book_shop__look_up"
        return tools, [await run_tool(servers, ALLOWED, n, '{"title": "Ulysses"}') for n in names]

outcome = asyncio.run(main())
"""


def books(copies=3, price=18, others=("Middlemarch",)):
    prices = {"Ulysses": price} | dict.fromkeys(others, 9)
    return {"books.py": f"COPIES = {{'Ulysses': {copies}}}\nPRICES = {prices}\nORDERS = []"}


def ask(program, *replies, **stock):
    def orders(main):
        import books

        return books.ORDERS

    return program.run(*replies, report, files=books(**stock), then=orders)


def expect_tools(names, wanted):
    happened = f"It was offered {', '.join(names) or 'no tools'}."
    expect(sorted(names) == wanted, f"The tools are {' and '.join(wanted)}.", happened)


@scenario("The model is offered one tool from each server")
def offered(program):
    run = ask(program)
    run.expect_steps(1)
    expect_tools([tool.name for tool in run.requests[0].tools], ALLOWED)
    for tool in run.requests[0].tools:
        is_whole = tool.description and "title" in tool.parameters.get("properties", {})
        expect(is_whole, f"{tool.name} keeps its description and its schema.", "It lost one.")


@scenario("Each call reaches its own server")
def routed(program):
    calls = [call(name, title="Ulysses") for name in ALLOWED]
    run = ask(program, *calls, call("shop__look_up", title="Middlemarch"), copies=6, price=23)
    run.expect_result("6 copies")
    run.expect_result("23 euros", 1)
    run.expect_result("9 euros", 2)


@scenario("The model calls tools that it was not offered")
def not_allowed(program):
    names = "shop__buy", "buy", "look_up", "bank__look_up"
    run = ask(program, [call(name, title="Ulysses") for name in names])
    expect(not run.value, "Nothing is bought.", "The shop took the order.")
    for index in range(len(names)):
        run.expect_result("error", index)


@scenario("The bridge is given other servers, and another set of allowed tools")
def other_servers(program):
    run = program.run(files={**books(), "main.py": OTHER_MAIN}, then=lambda main: main.outcome)
    tools, results = run.value
    expect_tools([tool["function"]["name"] for tool in tools], ["book_shop__buy", "town__look_up"])
    wanted = {
        "book_shop__buy": "Bought",
        "town__look_up": "3 copies",
        "book_shop__look_up": "Error",
    }
    for (name, words), result in zip(wanted.items(), results, strict=True):
        expected = f"A call of {name} has “{words}” in its result."
        expect(words.lower() in str(result).lower(), expected, f"The result was “{result}”.")


@scenario("The shop is asked for titles that it does not have")
def misspelt(program):
    for title, others in ("Midlemarch", ["Middlemarch"]), ("Dune", ["Beloved", "Kim"]):
        run = ask(program, call("shop__look_up", title=title), others=others)
        for words in (*others, "Ulysses", "error"):
            run.expect_result(words)
