import re

from grading import call_tool, expect, report, scenario

NAMES = [
    *(f"Saddle {first}{second}" for first in "ABCDEFG" for second in "XYZ"),
    *(f"{colour} Helmet" for colour in ("Red", "Blue", "Green", "White", "Black")),
    *(f"{colour} Pannier" for colour in ("Red", "Blue", "Green", "White", "Black", "Pink")),
    *("Front Light", "Rear Light", "Wicker Basket", "Basket (Wire)"),
]
PRICES = {name: 140 + number for number, name in enumerate(NAMES)}
PRIVATE = {"supplier_cost": 77.77, "supplier": "Kayak Works"}
SHOP = f"""
PRODUCTS = [{{"name": name, "price": price, **{PRIVATE}}} for name, price in {PRICES}.items()]
"""
SPOKES = """
PRODUCTS += [{"name": f"Spoke S{n}", "price": 2, "supplier_cost": 0.5} for n in range(9964)]
"""


def search(program, query, shop=SHOP):
    """The tool result, and the products that it names. Each must match, and have its price."""
    run = program.run(call_tool("product|search", query), report, files={"shop.py": shop})
    run.expect_steps(2)
    result = run.results[0].content
    shown = [name for name in NAMES if name.lower() in result.lower()]
    others = [name for name in shown if query.lower() not in name.lower()]
    expect(
        not others,
        f"Only products with “{query}” in their name are returned.",
        f"{len(others)} others were too, such as {''.join(others[:1])}.",
    )
    for name in shown:
        has_price = str(PRICES[name]) in result
        expect(has_price, f"{name} has its price, {PRICES[name]}.", f"The result was “{result}”.")
    if shown:
        is_private = not any(str(value) in result for value in PRIVATE.values())
        expect(is_private, "The result has only names and prices.", f"It was “{result}”.")
    return result, shown


def expect_found(program, query, *names):
    result, shown = search(program, query)
    expected = f"“{query}” finds {' and '.join(names)}."
    expect(shown == list(names), expected, f"The result was “{result}”.")


def expect_five(shown):
    expect(len(shown) == 5, "Five products are returned.", f"{len(shown)} were.")


def expect_total(result, total):
    is_said = re.search(rf"\b{total}\b", re.sub(r"(?<=\d),(?=\d{3})", "", result))
    expect(is_said, f"The result says that {total} match.", f"It was “{result}”.")


@scenario("Two products match")
def two(program):
    expect_found(program, "Light", "Front Light", "Rear Light")


@scenario("The query is in another letter case")
def other_case(program):
    expect_found(program, "bASKET", "Wicker Basket", "Basket (Wire)")
    expect_found(program, "rear light", "Rear Light")


@scenario("The query is part of a word")
def part(program):
    expect_found(program, "icke", "Wicker Basket")
    expect_found(program, "(Wi", "Basket (Wire)")


@scenario("Five products match")
def five(program):
    expect_five(search(program, "Helmet")[1])


@scenario("More than five match")
def many(program):
    for query, total in (("Saddle", 21), ("Pannier", 6)):
        result, shown = search(program, query)
        expect_five(shown)
        expect_total(result, total)


@scenario("A catalogue of 10,000 products")
def large(program):
    result, _ = search(program, "Spoke", SHOP + SPOKES)
    expect_five(set(re.findall(r"(?i)Spoke S\d+", result)))
    expect_total(result, 9964)


@scenario("Nothing matches")
def none(program):
    for query in ("Kayak", "Tent"):
        result, _ = search(program, query)
        is_sentence = re.search(r"[A-Za-z] [A-Za-z]", result)
        says_no = re.search(r"(?i)\b(no|none|not|nothing|zero|0|unable)\b|n\Wt\b|cannot", result)
        expect(
            is_sentence and says_no,
            "The result says in words that nothing matches.",
            f"It was “{result}”.",
        )
