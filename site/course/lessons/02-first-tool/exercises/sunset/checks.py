import re

from grading import call_tool, expect, find_tool, report, scenario

SUNSET = "sunset|sun|dusk|dark"
REPORTS = {"Cairo": "28 °C and hazy", "Quito": "14 °C and misty"}
SUMMER = {"Cairo": "19:58", "Quito": "18:21", "Perth": "17:44"}
WINTER = {"Cairo": "16:55", "Hanoi": "17:16"}


def ask_for(program, city, tool=SUNSET, sunsets=SUMMER):
    cities = {"cities.py": f"REPORTS = {REPORTS}\nSUNSETS = {sunsets}"}
    run = program.run(call_tool(tool, city), report, files=cities)
    run.expect_steps(2)
    return run


def expect_time(run, city):
    run.expect_result(SUMMER[city])
    result = run.results[0].content
    times = [time for time in SUMMER.values() if time in result]
    expect(len(times) == 1, f"The tool gives the time for {city} alone.", f"It gave “{result}”.")
    run.expect_printed(SUMMER[city])


@scenario("Sunset in Cairo, in summer")
def cairo(program):
    run = ask_for(program, "Cairo")
    expect_time(run, "Cairo")
    tool = find_tool(run.requests[0], SUNSET)
    expect(tool.description.strip(), "The tool has a description.", f"{tool.name} has none.")
    expect(
        re.search(SUNSET, tool.description, re.IGNORECASE),
        "The description mentions the sunset.",
        f"It was “{tool.description}”.",
    )


@scenario("Sunset in another city")
def perth(program):
    expect_time(ask_for(program, "Perth"), "Perth")


@scenario("A city that is not in the table")
def unknown(program):
    for city, sunsets in (("Lima", SUMMER), ("Quito", WINTER)):
        result = ask_for(program, city, sunsets=sunsets).results[0].content
        expect(
            all(known in result for known in sunsets),
            f"The tool result names the cities in SUNSETS, which here are {', '.join(sunsets)}.",
            f"The tool result was “{result}”.",
        )


@scenario("The weather tool still works")
def weather(program):
    for city, sky in REPORTS.items():
        ask_for(program, city, tool="weather").expect_result(sky)
