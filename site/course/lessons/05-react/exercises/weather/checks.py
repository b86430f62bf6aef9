import re

from grading import call_tool, expect, find_tool, report, scenario

FAHRENHEIT = r"Fahrenheit|° ?F\b|to.f\b"
BACKWARDS = r"(Fahrenheit|° ?F).(in)?to.(degrees )?(Celsius|°? ?C\b)"


def look_up(program, country, city, temperature, sky):
    search, weather = call_tool("search", f"capital of {country}"), call_tool("weather", city)
    run = program.run(search, weather, report)
    run.expect_result(city)
    run.expect_result(temperature, 1)
    run.expect_printed(sky)
    in_text = not run.requests[0].tools
    expect(in_text, "The tools are described in the prompt.", "They were sent as tool definitions.")


def convert(program, celsius, fahrenheit):
    run = program.run(call_tool(FAHRENHEIT, celsius), report)
    run.expect_steps(2)
    tool = find_tool(run.requests[0], FAHRENHEIT)
    expect(
        not re.search(BACKWARDS, f"{tool.name} {tool.description}", re.IGNORECASE),
        "The model is told that the tool gives Fahrenheit.",
        f"It is told that the tool takes Fahrenheit: “{tool.description}”.",
    )
    result = run.results[0].content
    numbers = map(float, re.findall(r"-?\d+(?:\.\d+)?", result))
    expect(
        any(abs(number - fahrenheit) <= 0.5 for number in numbers),  # It may be rounded.
        f"For {celsius} °C, the model is sent {fahrenheit}.",
        f"The tool result was “{result}”.",
    )


@scenario("The weather in the capital of Kenya")
def kenya(program):
    look_up(program, "Kenya", "Nairobi", "23 °C", "partly cloudy")


@scenario("The weather in the capital of Canada")
def canada(program):
    look_up(program, "Canada", "Ottawa", "2 °C", "overcast")


@scenario("A hot day, in Fahrenheit")
def hot(program):
    convert(program, 35, 95)
    convert(program, 42.5, 108.5)


@scenario("A cold day, in Fahrenheit")
def cold(program):
    convert(program, -25, -13)
