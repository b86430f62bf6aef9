import datetime
import enum
import socket
from functools import partial, update_wrapper, wraps
from typing import Annotated, Literal

import jsonschema
import pytest
from py_agent import tool
from pydantic import BaseModel, Field


class Unit(enum.Enum):
    CELSIUS = "c"
    FAHRENHEIT = "f"


class Place(BaseModel):
    """Somewhere on Earth."""

    city: str = Field(description="Its name")
    days: int = Field(default=1, le=7)


class Node(BaseModel):
    children: list[Node] = []


def test_the_schema_comes_from_hints_and_the_docstring():
    @tool
    def forecast(title: str, days: Annotated[int, Field(ge=1)] = 1, unit: Literal["c"] = "c"):
        """Get a forecast.

        It is never sure.

        Args:
            title: The name of
                the city.

        Returns:
            The sky.
        """
        return title

    assert forecast.name == "forecast"
    assert forecast.description == "Get a forecast.\n\nIt is never sure.\n\nReturns:\n    The sky."
    assert forecast.schema == {
        "type": "object",
        "properties": {
            "title": {"type": "string", "description": "The name of the city."},
            "days": {"type": "integer", "minimum": 1, "default": 1},
            "unit": {"type": "string", "const": "c", "default": "c"},
        },
        "required": ["title"],
    }
    assert forecast("Oslo") == "Oslo"


@pytest.mark.parametrize(
    "docstring", ["Do.\n\n:param x: An x.", "Do.\n\nParameters\n----------\nx : int\n    An x."]
)
def test_other_styles_of_docstring(docstring):
    def do(x: int): ...

    do.__doc__ = docstring
    assert tool(do).description == "Do."
    assert tool(do).schema["properties"]["x"]["description"] == "An x."


def test_arguments_are_converted():
    @tool
    def plan(day: datetime.date, /, unit: Unit, place: Place, *, schema: str, _n: int = Field(2)):
        return day, unit, place, schema, _n

    text = '{"day": "2027-01-02", "unit": "f", "place": {"city": "Oslo"}, "schema": 5}'
    day = datetime.date(2027, 1, 2)
    assert plan.bind(text)() == (day, Unit.FAHRENHEIT, Place(city="Oslo"), "5", 2)
    assert "$ref" not in str(plan.schema)


def test_a_type_that_contains_itself():
    def walk(tree: Node): ...

    validator = jsonschema.Draft202012Validator(tool(walk).schema)
    assert validator.is_valid({"tree": {"children": [{"children": []}]}})
    assert not validator.is_valid({"tree": {"children": [{"children": 3}]}})


@pytest.mark.parametrize(
    "function", [lambda city, days: city, lambda args: args.city, lambda **kw: kw["city"]]
)
def test_an_args_model(function):
    made = tool(args_model=Place, name="where")(function)
    assert made.description == "Somewhere on Earth."
    assert made.schema["properties"]["city"]["description"] == "Its name"
    assert made.bind('{"city": "Oslo"}')() == "Oslo"
    with pytest.raises(ValueError, match="days: Input should be less than or equal to 7"):
        made.bind('{"city": "Oslo", "days": 8}')


@pytest.mark.parametrize("text", ["", " ", "null", "{}"])
def test_no_arguments(text):
    assert tool(lambda: "tick").bind(text)() == "tick"


def test_methods_and_decorated_functions():
    def logged(function):
        return wraps(function)(lambda *args, **kwargs: function(*args, **kwargs))

    class Shop:
        price = 3

        @tool
        @logged
        def total(self, count: int):
            return self.price * count

    assert Shop().total(2) == Shop().total.bind('{"count": "2"}')() == 6


def test_what_a_partial_fixes_is_hidden_from_the_model():
    def orders(status: str, user: str):
        """List orders."""
        return user

    mine = tool(partial(orders, user="me"))
    assert (mine.name, list(mine.schema["properties"])) == ("orders", ["status"])
    assert mine.bind('{"status": "open"}')() == "me"
    with pytest.raises(ValueError, match="user"):
        mine.bind('{"status": "open", "user": "you"}')


def test_so_is_what_a_partial_fixes_when_it_has_been_given_its_functions_name():
    def orders(shop: str, status: str, user: str):
        return shop, user

    mine = tool(update_wrapper(partial(orders, "ours", user="me"), orders))
    assert list(mine.schema["properties"]) == ["status"]
    assert mine.bind('{"status": "open"}')() == ("ours", "me")


def test_a_default_is_the_functions_own_and_not_a_copy():
    notes = []

    def remember(note: str, into: list = notes):
        into.append(note)

    tool(remember).bind('{"note": "Tea"}')()
    assert notes == ["Tea"]


def test_a_tool_that_cannot_be_described_is_named():
    def send(connection: socket.socket): ...

    def unknown(x: Missing): ...  # noqa: F821

    for made in (
        tool(send),
        tool(unknown),
        tool(lambda town, days: 0, args_model=Place),
        tool(send, args_model=dict),
    ):
        with pytest.raises(TypeError, match=made.name):
            made.bind("{}")
    with pytest.raises(TypeError, match="name='send'"):
        tool("send")
