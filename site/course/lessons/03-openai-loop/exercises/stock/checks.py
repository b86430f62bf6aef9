import re

from grading import call_tool, expect, find_tool, report, scenario

STOCK = "stock|inventory|count|how many"
SHOP = {"shop.py": "STOCK = {'bell': 61, 'lock': 207}\nPRICES = {'bell': 11, 'lock': 35}"}


def expect_number(program, tool, item, number):
    run = program.run(call_tool(tool, item), report, files=SHOP)
    run.expect_result(number)
    result = run.results[0].content
    is_alone = set(re.findall(r"\d+", result)) == {number}
    expect(is_alone, f"The only number in the tool result is {number}.", f"It was “{result}”.")
    run.expect_printed(number)


@scenario("Bells, after a delivery")
def bells(program):
    expect_number(program, STOCK, "bell", "61")


@scenario("An item that is new to the shop")
def locks(program):
    expect_number(program, STOCK, "lock", "207")


@scenario("The definition tells the model what it needs")
def definition(program):
    run = program.run("Hello.", files=SHOP)
    run.expect_steps(1)
    tool = find_tool(run.requests[0], STOCK)
    kinds = [each.get("type") for each in run.bodies[0]["tools"]]
    expect(set(kinds) == {"function"}, 'Each tool has "type": "function".', f"They had {kinds}.")
    expect(
        re.search(STOCK, tool.description, re.IGNORECASE),
        "The tool has a description that mentions the stock.",
        f"It was “{tool.description}”." if tool.description.strip() else f"{tool.name} has none.",
    )
    schema, happened = tool.parameters, f"The schema was {tool.parameters}."
    expect(schema.get("type") == "object", 'The schema has "type": "object".', happened)
    expect(schema.get("properties"), "The schema lists the item under “properties”.", happened)
    name, item = next(iter(schema["properties"].items()))
    is_string = isinstance(item, dict) and item.get("type") == "string"
    expect(is_string, f'“{name}” has "type": "string".', happened)
    required = schema.get("required")
    expect(
        required == [name],
        f'The item is required: "required": ["{name}"].',
        "The schema requires nothing." if required is None else f"“required” was {required!r}.",
    )


@scenario("The price tool still works")
def price(program):
    expect_number(program, "price", "lock", "35")
    expect_number(program, "price", "bell", "11")
