import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import Agent
from py_agent.tools import calculator, open_meteo, sample, search, weather, wikipedia

from tests.library.server import calls, says
from tests.servers import serving

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (" 25 * 4\n + 10 ", "110"),
        ("0.1 + 0.2", "0.3"),
        ("10 / 4 + 7 // 2 - 7 % 4", "2.5"),
        ("2^3*2", "16"),
        ("6 \N{MULTIPLICATION SIGN} 7", "42"),
        ("14,000,000 * 2", "28000000"),
        ("2**64", "18446744073709551616"),
        ("abs(-3) + round(2.567, 2) + pow(2, 3)", "13.57"),
        ("min(100,200)", "100"),
        ("max([1, 2]) + sum((1, 2)) + sum(1, 2)", "8"),
        ("round(sqrt(16) * pi)", "13"),
        ("1 ** 10 ** 400", "1"),
    ],
)
def test_calculator(expression, value):
    assert calculator(expression) == value


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("9**9**9", "too large"),
        ("pow(9, pow(9, 9))", "too large"),
        ("10**3000 * 10**3000", "too large"),
        ("round(5, -10**9)", "too large"),
        ("1e308 * 10", "too large"),
        ("1 / 0", "zero"),
        ("(-8) ** 0.5", "real number"),
        ("max(1,000, 2)", "without commas"),
        ("1,5 + 2", "cannot read"),
        ("open('file')", "cannot read"),
        ("(1).real", "cannot read"),
        ("'a' * 9", "cannot read"),
        ("[1] * 9", "cannot read"),
        ("True + 1", "cannot read"),
        ("two plus two", "not arithmetic"),
        ("", "not arithmetic"),
        ("(" * 400 + "1" + ")" * 400, "not arithmetic"),
        ("-" * 999 + "1", "too deeply"),
        ("1+" * 5000 + "1", "over 1000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_the_calculator_refuses(expression, reason):
    with pytest.raises(ValueError, match=reason):
        calculator(expression)


def combine(parts):
    return st.tuples(parts, parts).flatmap(
        lambda pair: st.sampled_from(
            [
                (f"({pair[0][0]} + {pair[1][0]})", pair[0][1] + pair[1][1]),
                (f"({pair[0][0]} * -{pair[1][0]})", pair[0][1] * -pair[1][1]),
                (f"max({pair[0][0]}, {pair[1][0]})", max(pair[0][1], pair[1][1])),
            ]
        )
    )


@settings(quick, max_examples=50)
@given(st.recursive(st.integers(0, 10**20).map(lambda n: (str(n), n)), combine, max_leaves=6))
def test_whole_numbers_are_exact(case):
    assert calculator(case[0]) == str(case[1])


@quick
@given(
    st.lists(st.sampled_from([*"09.+-*/%^(),[] e", "sum(", "round(", "min(", "\0"])).map("".join)
)
def test_the_calculator_gives_a_number_or_a_reason(expression):
    with suppress(ValueError):
        assert float(calculator(expression)) is not None


@pytest.fixture
def web(monkeypatch):
    """Wikipedia and Open-Meteo on loopback. Set `web.answers[PATH]`; read `web.asked[PATH]`."""

    class Web(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            Web.asked[url.path] = dict(parse_qsl(url.query)) | {"headers": self.headers}
            answer = Web.answers[url.path]
            self.send_response(answer if isinstance(answer, int) else 200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, format, *args):
            pass

    Web.answers, Web.asked = {}, {}
    with serving(Web) as origin:
        monkeypatch.setattr(wikipedia, "API", f"{origin}/wiki")
        monkeypatch.setattr(open_meteo, "PLACES", f"{origin}/places")
        monkeypatch.setattr(open_meteo, "FORECAST", f"{origin}/forecast")
        yield Web


def test_search(web):
    pages = [{"title": "C#", "index": 2}, {"title": "New York", "index": 1, "extract": "A city."}]
    web.answers["/wiki"] = {"query": {"pages": pages}}
    assert search("a&b=c #d") == (
        "New York: A city.\nhttps://en.wikipedia.org/wiki/New_York\n\n"
        "C#: \nhttps://en.wikipedia.org/wiki/C%23\n\nSource: Wikipedia, CC BY-SA 4.0."
    )
    asked = web.asked["/wiki"]
    assert (asked["gsrsearch"], asked["origin"]) == ("a&b=c #d", "*")
    assert asked["headers"]["api-user-agent"].startswith("py_agent")
    web.answers["/wiki"] = {"batchcomplete": True}
    assert "no article" in search("qqq")


@pytest.mark.parametrize(
    ("answer", "reason"), [(429, "too many"), (503, "503"), ({"error": {"info": "Long"}}, "Long")]
)
def test_a_failed_search_says_why(web, answer, reason):
    web.answers["/wiki"] = answer
    with pytest.raises(RuntimeError, match=reason):
        search("x")


def test_weather(web):
    france = {"name": "Paris", "country": "France", "latitude": 48.9, "longitude": 2.3}
    texas = france | {"admin1": "Texas", "country": "United States", "latitude": 33.7}
    now = {"temperature_2m": 3.5, "weather_code": 63, "wind_speed_10m": 12}
    web.answers |= {"/places": {"results": [france, texas]}, "/forecast": {"current": now}}
    report, credit = weather("Paris").splitlines()
    assert report == "Paris, France: 3.5 °C, rain, wind 12 km/h."
    assert "https://open-meteo.com/" in credit
    assert weather(" paris , texas, U.S.A.").startswith("Paris, Texas, United States:")
    assert web.asked["/forecast"]["latitude"] == "33.7"
    with pytest.raises(ValueError, match="one of: Paris, France; Paris, Texas"):
        weather("Paris, Peru")
    web.answers["/places"] = {}
    with pytest.raises(ValueError, match="no place"):
        weather("Qqq")


def test_the_sample_is_for_the_practice_model_alone(web, chat, run, monkeypatch):
    async def look_up(query: str):
        return search(query)

    both = calls(("look_up", {"query": "Tokyo population"}), ("weather", {"city": "Tokyo"}))
    run(chat.agent(both, says("OK"), model="practice", tools=[look_up, weather]), "Go")
    assert chat.results == [
        "[Sample data] Tokyo: Tokyo is the capital of Japan. Its population is about 14,000,000.",
        "[Sample data] Tokyo, Japan: 18 °C, partly cloudy, wind 11 km/h.",
    ]
    assert web.asked == {}
    monkeypatch.setenv("PY_AGENT_PROVIDER", "practice")
    web.answers["/wiki"] = {}
    run(chat.agent(calls(("search", {"query": "Tokyo"})), says("OK"), tools=[search]), "Go")
    assert chat.results[0].startswith("Wikipedia has no article")


def test_the_sample_called_directly(web, monkeypatch):
    monkeypatch.setenv("PY_AGENT_PROVIDER", " Practice ")
    for city in sample._sample()["cities"]:
        assert weather(f"{city['name']}, {city['country']}").startswith(sample.LABEL)
        assert f"{city['people']:,}" in search(f"What is the population of {city['name']}?")
    assert "São Paulo" in weather("sao paulo")
    assert "New York" in weather("NYC, NY, USA")
    assert "Paris" in search("the capital of France")
    assert "330 metres" in search("eiffel tower height")
    assert "has nothing" in search("Atlantis")
    for unknown in ("Atlantis", "Paris, Texas"):
        with pytest.raises(ValueError, match="no weather"):
            weather(unknown)
    assert web.asked == {}


def test_an_agent_on_the_real_practice_model(web):
    result = Agent(model="practice", tools=[weather]).run("What is the weather in Oslo?")
    assert "4 °C" in result.output
    assert result.usage.cost == 0


@pytest.mark.parametrize(
    "text", ["15% + 40", "15%+40", "40 - 15% - 2", "15% of 40", "15% (40)", "5%"]
)
def test_a_percentage_is_not_read_as_a_remainder(text):
    with pytest.raises(ValueError, match="Write a percentage as a fraction"):
        calculator(text)


@pytest.mark.parametrize(("text", "value"), [("7%2", "1"), ("7 % 2", "1"), ("7 % -2", "-1")])
def test_a_remainder(text, value):
    assert calculator(text) == value
