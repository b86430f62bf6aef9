"""Tools as people write them in Python 3.14 and later."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import pytest
from py_agent import Agent, tool
from py_agent.testing import ScriptedModel, call
from pydantic import BaseModel, Field

if TYPE_CHECKING:
    from decimal import Decimal
    from sqlite3 import Connection


class Item(BaseModel):
    name: str


def result_of(function, **arguments):
    with ScriptedModel(call("it", **arguments), "Done."):
        result = Agent(tools=[tool(function, name="it")]).run("Go.")
    return result.steps[0].tool_results[0].content


def price(item: str) -> Decimal:
    return f"{item}: 3"


def quoted(item: "str") -> "list[Decimal]":  # noqa: UP037
    return f"{item}: 3"


def from_database(database: Connection, item: Annotated[str, Field(min_length=1)]) -> Decimal:
    return f"{item}: {database}"


class Shop:
    @tool
    def price(self: Connection, item: str) -> Decimal | None:
        return f"{item}: 3"

    def __call__(self, item: "str") -> Decimal:  # noqa: UP037
        return f"{item}: 3"


@pytest.mark.parametrize(
    "function", [price, quoted, partial(from_database, 3), Shop().price.function, Shop()]
)
def test_a_hint_that_the_model_does_not_need_may_be_for_type_checkers_alone(function):
    assert result_of(function, item="tea") == "tea: 3"


def test_so_may_the_return_type_beside_an_args_model():
    def order(item: Item) -> Decimal:
        return item.name

    assert tool(order, args_model=Item).bind('{"name": "tea"}')() == "tea"


def test_a_quoted_name_inside_a_hint_is_looked_up():
    def order(items: list["Item"]) -> Decimal: ...  # noqa: UP037

    assert tool(order).schema["properties"]["items"]["items"]["required"] == ["name"]


def test_a_parameter_that_the_model_fills_in_needs_a_real_type():
    def pay(amount: Decimal) -> str: ...

    with pytest.raises(TypeError, match="name 'Decimal' is not defined"):
        tool(pay).schema  # noqa: B018


def test_a_t_string_reads_as_the_f_string_would():
    city, degrees = "Oslo", 3.14159
    inner = t"{city!r}"
    assert result_of(lambda: t"{inner} is {degrees:.1f} {city=}") == "'Oslo' is 3.1 city='Oslo'"
    assert result_of(lambda: {"lines": [t"In {city}"]}) == '{"lines":["In Oslo"]}'
