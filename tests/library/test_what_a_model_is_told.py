"""Nothing that a programmer wrote about a tool, or that a tool returned, is lost on the way."""

import enum
import re
import sqlite3
from collections import ChainMap, deque, namedtuple
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Annotated, TypedDict

import httpx2
import pandas
import pytest
from py_agent import tool
from pydantic import BaseModel, Field
from typing_extensions import Doc

from tests.library.server import calls, says


@pytest.fixture
def result_of(chat, run):
    def result_of(function):
        agent = chat.agent(calls(("it", {})), says("OK"), tools=[tool(function, name="it")])
        return run(agent, "Go").steps[0].tool_results[0]

    return result_of


def test_rows_from_a_database(result_of):
    def rows():
        database = sqlite3.connect(":memory:")
        database.row_factory = sqlite3.Row
        found = database.execute("SELECT 1 AS id, 'tea' AS name").fetchall()
        database.close()
        return {"all": found, "first": found[0]}

    row = '{"id":1,"name":"tea"}'
    assert result_of(rows).content == f'{{"all":[{row}],"first":{row}}}'


def test_columns_with_one_name_are_all_kept(result_of):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = [database.execute(f"SELECT 1 id, 2 {name}").fetchone() for name in ("ID", "id")]
    database.close()
    assert result_of(lambda: rows).content == '[{"id":1,"ID":2},[["id",1],["id",2]]]'


def test_an_async_generator(result_of):
    async def lines():
        yield "a"
        yield {"b": 1}

    assert result_of(lines).content == '["a",{"b":1}]'


def test_every_row_and_column_of_a_data_frame(result_of):
    frame = pandas.DataFrame({f"c{n}": range(n, n + 200) for n in range(40)})
    lines = result_of(lambda: frame).content.splitlines()
    assert len(lines) == 201 and lines[100].split(",")[1:] == [str(n) for n in range(99, 139)]


class Colour(enum.Flag):
    RED = 1


class Box(BaseModel):
    size: int


@dataclass
class Holder:
    inside: object


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (namedtuple("Point", "x y")(1, 2), '{"x":1,"y":2}'),
        (pandas.Series(range(2000)).to_numpy(), str(list(range(2000))).replace(" ", "")),
        (re.match("a", "a"), "\"<re.Match object; span=(0, 1), match='a'>\""),
        (pandas.to_datetime(["2027-01-02"]).as_unit("s").to_numpy(), '["2027-01-02T00:00:00"]'),
        (httpx2.Response(404, text="Gone"), '{"status":404,"text":"Gone"}'),
        (ChainMap({"a": 1}), '{"a":1}'),
        ({"a": 1}.items(), '[["a",1]]'),
        (deque([range(2)]), "[[0,1]]"),
        (b"caf\xe9", "caf\\xe9"),
        (Holder({"a": 1}.keys()), '{"inside":["a"]}'),
        ([Box(size=1), Colour.RED, None], '[{"size":1},1,null]'),
        ([date(2027, 1, 2), Decimal("1.50"), PurePosixPath("a")], '["2027-01-02","1.50","a"]'),
    ],
    ids=range(12),
)
def test_other_values(chat, value, text):
    chat.agent(calls(("it", {})), says("OK"), tools=[("it", "", lambda: value)]).run("Go")
    assert chat.results == [text]


def test_an_object_with_nothing_to_show_is_an_error_that_leaks_nothing(result_of):
    class Client:
        def __init__(self):
            self.key = "secret"

    result = result_of(Client)
    assert result.is_error and "secret" not in result.content
    assert "it ran, but" in result.content and "Return text, a dict" in result.content


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    city: The\n        city.\n",
        "Args:\n    city (str): The city.\n",
        "Parameters\n----------\ncity : str\n    The city.\n",
        ":param city: The\n    city.\n:type city: str\n",
    ],
)
def test_text_around_the_parameters_is_kept(section):
    def weather(city: str): ...

    rest = "Never use it for the past.\n\nRaises:\n    KeyError: For an unknown city."
    weather.__doc__ = f"Get the weather.\n\n{section}\n{rest}"
    assert tool(weather).description == f"Get the weather.\n\n{rest}"
    assert tool(weather).schema["properties"]["city"]["description"] == "The city."


@pytest.mark.parametrize(
    "docstring", ["Do.\n\nArgs:\n    - city: The city.", "Do.\n\nArgs:\n    The city, in English."]
)
def test_a_list_of_parameters_in_another_form_stays_in_the_description(docstring):
    def weather(city: str): ...

    weather.__doc__ = docstring
    assert tool(weather).description == docstring


def test_a_note_among_the_parameters_and_a_type_in_words_are_kept():
    def book(day: str):
        """Book it.

        Args:
            day (ISO date): When.
            Note: It costs money.
        """

    assert "Note: It costs money." in tool(book).description
    assert tool(book).schema["properties"]["day"]["description"] == "(ISO date) When."


def annotated(city: Annotated[str, "The city."]): ...
def optional(city: Annotated[str, "The city."] | None = None): ...
def with_doc(city: Annotated[str, Doc("The city.")]): ...
def with_field(city: Annotated[str, Field(description="The city.")]): ...
def with_default(city: str = Field(description="The city.")): ...


class Callable:
    def __call__(self, city: str):
        """Get the weather.

        Args:
            city: The city.
        """


class Made:
    def __init__(self, city: str):
        """:param city: The city."""


@pytest.mark.parametrize(
    "function", [annotated, optional, with_doc, with_field, with_default, Callable(), Made]
)
def test_each_way_to_describe_a_parameter(function):
    assert tool(function).schema["properties"]["city"]["description"] == "The city."


class Below(BaseModel):
    city: str
    """The city."""


class Inherited(Below):
    pass


@dataclass
class BelowData:
    city: str
    """The city."""


class Noted(TypedDict):
    city: Annotated[str, "The city."]


@pytest.mark.parametrize("kind", [Below, Inherited, BelowData, Noted])
def test_each_way_to_describe_a_field(kind):
    def weather(place: kind): ...

    place = tool(weather).schema["properties"]["place"]
    assert place["properties"]["city"]["description"] == "The city."


def test_two_descriptions_of_one_parameter_are_both_kept():
    def weather(city: Annotated[str, Field(description="The city.")]):
        """:param city: In English."""

    assert tool(weather).schema["properties"]["city"]["description"] == "The city. In English."
