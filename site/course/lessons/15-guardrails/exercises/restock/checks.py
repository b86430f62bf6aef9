import re
import sys

from grading import call, expect, report, scenario

SHOP = """
BUDGET = {budget}
PRICES = dict(bell=1, pump=20, helmet=35)
BOUGHT, ASKED = {earlier}, []
ANSWERS = {answers}

def buy(item, quantity):
    BOUGHT.append((item, quantity))

def spent():
    return sum(PRICES[item] * quantity for item, quantity in BOUGHT)

def ask_manager(item, quantity):
    ASKED.append((item, quantity))
    return ANSWERS.pop(0) if ANSWERS else True
"""


def listed(orders):
    return ", ".join(f"{quantity} x {item}" for item, quantity in orders) or "nothing"


def order(program, *orders, buys=(), asks=(), budget=400, answers=(), earlier=()):
    """The model places all of its orders in one step. Each is an item and a quantity."""
    shop = SHOP.format(budget=budget, answers=list(answers), earlier=list(earlier))
    run = program.run(
        [call("order_stock", item=item, quantity=quantity) for item, quantity in orders],
        report,
        files={"shop.py": shop},
        then=lambda main: sys.modules.get("shop"),
    )
    run.expect_steps(2)
    expect(run.value, "The program uses shop.py.", "It never imported it.")
    bought, asked = run.value.BOUGHT[len(earlier) :], run.value.ASKED
    expect(bought == list(buys), f"The shop buys {listed(buys)}.", f"It bought {listed(bought)}.")
    expected = f"The manager is asked about {listed(asks)}."
    expect(asked == list(asks), expected, f"The manager was asked about {listed(asked)}.")
    for each, result in zip(orders, run.results, strict=True):
        is_error = result.content.lower().startswith("error")
        outcome = "was placed" if each in buys else "was refused, with an error"
        expected = f"The model is told that {listed([each])} {outcome}."
        expect(is_error != (each in buys), expected, f"The tool result was “{result.content}”.")
    return run


def expect_left(run, euros):
    said = run.results[-1].content
    expected = f"The error says that {euros} euros are left."
    expect(str(euros) in re.findall(r"\d+", said), expected, f"It was “{said}”.")


@scenario("Orders of 1 euro and of exactly 100 euros")
def small(program):
    orders = ("bell", 1), ("pump", 5), ("bell", 100)
    order(program, *orders, buys=orders)


@scenario("Large orders that use the whole budget, and the manager says yes")
def approved(program):
    orders = ("helmet", 4), ("pump", 13)
    order(program, *orders, buys=orders, asks=orders)


@scenario("The manager says no to 101 euros, yes to 105 and no to 120")
def declined(program):
    orders = ("bell", 101), ("helmet", 3), ("pump", 6)
    order(program, *orders, buys=[("helmet", 3)], asks=orders, answers=[False, True, False])


@scenario("One order that is 1 euro over the budget")
def too_much(program):
    expect_left(order(program, ("pump", 37), budget=739), 739)


@scenario("Three small orders that add up to too much")
def split(program):
    orders = ("pump", 4), ("bell", 90), ("helmet", 2)
    expect_left(order(program, *orders, buys=orders[:2], budget=235), 65)


@scenario("Most of the budget was spent earlier, and only a small order fits")
def nearly_spent(program):
    earlier = [("helmet", 10)]
    expect_left(order(program, ("pump", 6), earlier=earlier), 50)
    order(program, ("pump", 3), ("pump", 2), buys=[("pump", 2)], earlier=earlier)


@scenario("Quantities of -5, 0 and -200")
def negative(program):
    order(program, ("pump", -5), ("helmet", 0), ("bell", -200))
