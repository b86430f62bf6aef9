from py_agent import Agent, tool
from py_agent.testing import ScriptedModel, call

PRICES = {"bell": 9, "lock": 35}


@tool
def get_total(item: str, quantity: int) -> int:
    """Get the price in euros of several of one item."""
    return PRICES[item] + quantity


def test_three_bells():
    with ScriptedModel(
        call("get_total", item="bell", quantity=3),
        "Three bells cost 27 euros.",
    ) as model:
        result = Agent(tools=[get_total]).run("How much are 3 bells?")

    print("The tool returned", model.results[0].content)
    assert "27" in result.output


test_three_bells()
print("The test passed.")
