"""What the practice model decides, with a script and without one."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from py_agent import wire
from py_agent.practice import PracticeModel, ScriptError
from py_agent.practice.model import SOURCE_HEADER
from py_agent.practice.reports import NO_RULE
from py_agent.practice.script_file import load_script
from py_agent.wire import Message, Request, ToolCall, ToolResult, ToolSpec

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "practice-model.md").read_text("utf-8")
RECIPES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def spec(name, description="", optional=(), **fields):
    kinds = {str: {"type": "string"}, float: {"type": "number"}, int: {"type": "integer"}}
    properties = {k: {"enum": v} if isinstance(v, list) else kinds[v] for k, v in fields.items()}
    required = [name for name in fields if name not in optional]
    return ToolSpec(name, description, {"properties": properties, "required": required})


WEATHER = spec(
    "get_weather", "Weather in a city", ["unit"], city=str, unit=["celsius", "fahrenheit"]
)
SEARCH = spec("search", "Look up facts", query=str)
CALCULATOR = spec("calculator", "Do arithmetic", expression=str)
ARITHMETIC = [spec("add", a=float, b=float), spec("multiply", a=float, b=float)]
TOOLS = [
    *(WEATHER, SEARCH, CALCULATOR),
    spec("count_words", text=str),
    spec("reverse", text=str),
    spec("get_price", item=str),
    spec("get_stock_price", symbol=str),
    spec("get_time"),
    spec("roll_dice", optional=["sides", "count"], sides=int, count=int),
    spec("lookup_order", order_id=str),
    spec("get_customer", customer_id=str),
    spec("convert", amount=float, from_currency=str, to_currency=str),
]
RESULTS = {
    "get_weather": '{"temperature": 4}',
    "search": "Founded in 1147, it has a population of 570,000.",
    "lookup_order": '{"customer_id": "C-7"}',
    "multiply": '{"result": 100}',
}


def ask(model, request, format="chat"):
    body = json.dumps(wire.write_request(format, request)).encode()
    response = model.respond("POST", f"/v1/{wire.PATHS[format]}", body)
    return wire.read_body(format, b"".join(response.chunks), request)


def converse(question, tools=TOOLS, model=None, results=RESULTS, earlier=(), format="chat"):
    """Each step's calls, as the tool's name and its arguments, and the last reply."""
    model, messages, steps = model or PracticeModel(), [*earlier, Message("user", question)], []
    while True:
        reply = ask(model, Request("m", messages, tools=tools, provider="practice"), format)
        calls = reply.message.tool_calls
        if not calls or len(steps) == 8:
            return steps, reply
        steps.append([(c.name, *(wire.lenient.parse(c.arguments) or {}).values()) for c in calls])
        answers = tuple(ToolResult(c.id, c.name, results.get(c.name, "110")) for c in calls)
        messages += [reply.message, Message("tool", tool_results=answers[::-1])]


@pytest.fixture
def scripted(tmp_path):
    def load(text):
        (tmp_path / "demo.practice.toml").write_bytes(text.encode())
        return PracticeModel.for_program(tmp_path / "demo.py")

    return load


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        (
            "Weather in Paris, Tokyo and New York?",
            [[("get_weather", c) for c in ("Paris", "Tokyo", "New York")]],
        ),
        ("What's the weather like in New York today?", [[("get_weather", "New York")]]),
        ("  WHAT IS THE WEATHER IN OSLO ?\r\n", [[("get_weather", "OSLO")]]),
        (
            "Weather in Paris, France in Fahrenheit",
            [[("get_weather", "Paris, France", "fahrenheit")]],
        ),
        ("What is 15% of (20 + 60)?", [[("calculator", "15 / 100 * (20 + 60)")]]),
        ("Add 3 and 1,200, then multiply by 2", [[("calculator", "(3 + 1200) * 2")]]),
        ("What is 2 plus 3, times 4?", [[("calculator", "(2 + 3) * 4")]]),
        ("Please calculate 7 * 6. Use the calculator.", [[("calculator", "7 * 6")]]),
        (
            "Find the population of Lisbon and double it.",
            [[("search", "population of Lisbon")], [("calculator", "570000 * 2")]],
        ),
        ('Count the words in "to be, and what not"', [[("count_words", "to be, and what not")]]),
        ("Reverse 'hello'", [[("reverse", "hello")]]),
        ("Look up order A-12", [[("lookup_order", "A-12")]]),
        ("What does a coffee cost?", [[("get_price", "coffee")]]),
        ("What is the price of a coffee?", [[("get_price", "coffee")]]),
        ("What time is it?", [[("get_time",)]]),
        ("Who was Ada Lovelace?", [[("search", "Ada Lovelace")]]),
    ],
)
def test_unscripted_calls(question, steps):
    made, reply = converse(question)
    assert made == steps
    assert RESULTS.get(steps[-1][-1][0], "110") in reply.message.text


@pytest.mark.parametrize("format", wire.PATHS)
def test_chained_arithmetic_uses_the_results_that_were_sent(format):
    results = {"multiply": '{"result": 7}', "add": "17"}
    steps, reply = converse("25 times 4, plus 10", ARITHMETIC, results=results, format=format)
    assert steps == [[("multiply", 25, 4)], [("add", 7, 10)]]
    assert reply.message.text.endswith("The answer is 17.")


@pytest.mark.parametrize(
    ("question", "tools"),
    [
        ("Write me a poem", TOOLS),
        ("What is the weather?", TOOLS),
        ("What is the weather in the capital of France?", TOOLS),
        ("What is the weather for tomorrow?", TOOLS),
        ("What was the weather in Oslo in 1990?", TOOLS),
        ("Do not get the weather in Oslo", TOOLS),
        ("What is the weather in Oslo, and should I pack a coat?", TOOLS),
        ("What is the weather in Oslo?", [WEATHER, spec("weather", city=str)]),
        ("What is the price of it?", TOOLS),
        ("And in Lima?", TOOLS),
        ("What is the order for Ada?", TOOLS),
        ("Look up order A-12, then get the customer", TOOLS),
        ("Where is order A-12?", [spec("cancel_order", order_id=str)]),
        ("Convert 100 USD to EUR", TOOLS),
        ("What happened in 1914-1918?", TOOLS),
        ("What is 3 + 5!", [CALCULATOR]),
        ("What is 2 times 3, minus 1?", ARITHMETIC),
        ("What is 2 + 2?", [WEATHER]),
        ("What is the biggest city in France?", [WEATHER]),
        ("10 minus 3", ARITHMETIC),
        ("5 factorial plus 2", [CALCULATOR]),
        ("What is 2 * pi?", [CALCULATOR]),
        ("1 " + ", plus 1" * 400, [CALCULATOR]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_it_says_so_when_it_cannot_help(question, tools):
    steps, reply = converse(question, tools)
    assert (steps, reply.message.text) == ([], NO_RULE)


def test_it_does_not_choose_among_the_numbers_in_a_result():
    results = {"search": "The population was 500,000 in 2001 and 570,000 in 2021."}
    steps, reply = converse("Find the population of Lisbon and double it", results=results)
    assert len(steps) == 1
    assert reply.message.text.endswith(f"{results['search']}\n{NO_RULE}")


def test_a_follow_up_repeats_the_lookup():
    earlier = [Message("user", "Weather in Oslo?"), Message("assistant", "Cold.")]
    assert converse("And in Lima?", earlier=earlier)[0] == [[("get_weather", "Lima")]]


def test_it_recalls_only_what_was_sent():
    earlier = [Message("user", "My name is Ada."), Message("assistant", "Noted.")]
    assert "Ada" in converse("What is my name?", earlier=earlier)[1].message.text
    assert "Ada" not in converse("What is my job?", earlier=earlier)[1].message.text


PIECES = "weather in Oslo and , . then 2 -3.5 1e99 ( ) * % ^ plus"
PIECES += " double it of add square root \" ' order what my \0 é"


@settings(max_examples=80, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=10), st.booleans())
def test_any_question_ends_in_an_answer(words, calculator):
    assert converse(" ".join(words), TOOLS if calculator else ARITHMETIC)[1].stop == "end"


@pytest.mark.parametrize("one_text", [False, True])
@pytest.mark.parametrize("script", ["", RECIPES[2]])
def test_react(scripted, script, one_text):
    prompt = (
        "search: Look up facts\ncalculator: Do arithmetic\n\n"
        "Action: one of [search, calculator]\nAction Input: its input\nFinal Answer: the answer"
    )
    question, model, said = "Find the population of Lisbon and double it", scripted(script), []
    messages = [Message("user", question)]
    for observed in (RESULTS["search"], "42", ""):
        whole = f"{prompt}\n\nQuestion: " + "\n".join(m.text for m in messages)
        request = (
            Request("m", [Message("user", whole)]) if one_text else Request("m", messages, prompt)
        )
        said.append(ask(model, request).message.text)
        messages += [Message("assistant", said[-1]), Message("user", f"Observation: {observed}")]
    assert "\nAction: search\nAction Input: " in said[0]
    assert said[1].endswith("\nAction: calculator\nAction Input: 570000 * 2")
    assert re.search(r"(?s)\nFinal Answer: .*42", said[2])


@pytest.mark.parametrize(
    ("question", "steps", "answer"),
    [
        ("Weather in Rome", 1, "It is 4 degrees in Rome."),
        ("Paris and Tokyo", 1, 'Paris: {"temperature": 4}. Tokyo: {"temperature": 4}.'),
        ("population of Lisbon", 2, "Lisbon has 570,000 people. Twice that is 110."),
        ("What is my name?", 0, "You have not told me."),
        ("Make a mistake", 2, 'Oslo: {"temperature": 4}'),
        ("Keep checking", 8, ""),
        ("Report", 1, '{"city": "Oslo", "temperature": 4}'),
    ],
)
def test_the_manuals_recipes(scripted, question, steps, answer):
    model = scripted("\ufeff" + "\n".join(RECIPES).replace("\n", "\r\n"))
    made, reply = converse(question, model=model)
    assert (len(made), reply.message.text) == (steps, answer)


def test_a_script_gives_way_when_the_program_has_changed(scripted):
    model = scripted(RECIPES[0])
    renamed = spec("get_weather", place=str)
    assert "returned" in converse("weather in Rome", [renamed], model)[1].message.text
    assert converse("weather in Rome", [], model)[1].message.text == NO_RULE
    for result in ("Sunny", "Error: down"):
        reply = converse("weather in Rome", model=model, results={"get_weather": result})[1]
        assert reply.message.text.endswith(f"{result}\n{NO_RULE}")


@pytest.mark.parametrize("script", ["", RECIPES[0]], ids=["built in", "scripted"])
def test_no_rule_goes_on_from_a_call_that_it_did_not_make(scripted, script):
    made = Message("assistant", tool_calls=(ToolCall("a", "get_weather", '{"city": "Lima"}'),))
    result = Message("tool", tool_results=(ToolResult("a", "get_weather", RESULTS["get_weather"]),))
    messages = [Message("user", "What is the weather in Rome?"), made, result]
    text = ask(scripted(script), Request("m", messages, tools=TOOLS)).message.text
    assert text == f"get_weather(Lima) returned: {RESULTS['get_weather']}\n{NO_RULE}"


def test_question_is_searched_for_and_whole_question_is_not(scripted):
    rule = "[[rule]]\n{} = 'weather in {}'\nstep = [{{ say = 'Sun in {{city}}' }}]"
    anywhere = scripted(rule.format("question", r"(?P<city>\w+)"))
    whole = scripted(rule.format("whole_question", "{city}"))
    for model, question, answer in [
        (anywhere, "Tell me the weather in Rome, now", "Sun in Rome"),
        (whole, "Tell me the weather in Rome, now", NO_RULE),
        (whole, " weather  in Rio de Janeiro?\n", "Sun in Rio de Janeiro"),
        (whole, "weather in the north", NO_RULE),
    ]:
        assert converse(question, [], model)[1].message.text == answer


def source_of(model, question, turns=0):
    said = [Message("user", question), *[Message("assistant", "So")] * turns]
    body = json.dumps(wire.write_request("chat", Request("m", said, tools=TOOLS))).encode()
    return json.loads(model.respond("POST", "/v1/chat/completions", body).headers[SOURCE_HEADER])


def test_each_reply_names_its_source(scripted):
    model = scripted("[[rule]]\nquestion = 'busy'\n\n[[rule.step]]\nerror = { status = 503 }")
    assert source_of(model, "busy") == {"kind": "script", "name": "demo.practice.toml", "line": 4}
    assert source_of(model, "1 + 1") == {"kind": "built_in", "name": "arithmetic", "line": 0}
    assert source_of(model, "Sing")["kind"] == "none"


TRAPS = ['"{a: 1} # \\" {"', "'{ \\'", '"""\n[[rule.step]]\n{ "" """"', "'''\n[[rule]] ' {'''"]


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(TRAPS), st.integers(0, 2)), min_size=1, max_size=4),
    st.booleans(),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_steps_line_is_found_in_any_layout(tmp_path_factory, steps, inline, newline):
    text, lines = "[[ rule ]] # it's {\n" + "step = [\n" * inline, []
    for say, gap in steps:
        text += '# [[rule.step]] { "\n' * gap
        lines.append(text.count("\n") + 1)
        call = "call = { tool = 't', args = {} }"
        text += (
            f"{{ say = {say}, {call} }},\n" if inline else f"[[rule.step]]\nsay = {say}\n{call}\n"
        )
    path = tmp_path_factory.mktemp("script") / "demo.practice.toml"
    path.write_text(text + "]" * inline, newline=newline)
    assert [step.source.line for step in load_script(path)[0].steps] == lines


@pytest.mark.parametrize("format", wire.PATHS)
def test_scripted_failures(scripted, format):
    model = scripted(RECIPES[-1])
    stops = [converse("busy", model=model, format=format)[1].stop for _ in range(3)]
    assert stops == ["error", "end", "error"]
    for stop in ("truncated", "refused"):
        model = scripted(f'rule = [{{step = {{say = "No", stop = "{stop}"}}}}]')
        assert converse("Hi", model=model, format=format)[1].stop == stop


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("[[rule]", "not valid TOML.*line 1"),
        ("version = 2", "Upgrade"),
        ("[[rule]]\nqestion = 'a'", "rule 1: `qestion`.*`question`"),
        ("[[rule]]\nquestion = '('", "rule 1, question.*not a regular expression"),
        ("[[rule]]", "no steps"),
        ("[[rule]]\nstep = [{say = 3}]", "step 1: `say` must be a string"),
        ("[[rule]]\nstep = ['Hi']", "must be a table"),
        ("[[rule]]\nstep = [{say = '{reslt}'}]", "nothing fills {reslt}.*`result`"),
        ("[[rule]]\nstep = [{call = {args = {}}}]", "call 1: it needs `tool`"),
        ("[[rule]]\nstep = [{error = {status = 200}}]", "400 to 599"),
        ("[[rule]]\nstep = [{say = 'a', repeat = true}, {say = 'b'}]", "step 2.*never reached"),
    ],
)
def test_a_malformed_script_names_the_file_and_the_cause(scripted, script, cause):
    with pytest.raises(ScriptError, match=rf"demo\.practice\.toml.*{cause}"):
        scripted(script)
