import re

from grading import expect, scenario


def chat(program, *lines, files=None):
    """Types the lines. Gives the run, and what the user had said in its last request."""
    replies = [f"Reply number {number}." for number in range(1, len(lines) + 1)]
    run = program.run(*replies, typed=[*lines, "/quit"], files=files)
    run.expect_steps(1)
    for text in (message.text for request in run.requests for message in request.messages):
        expect(not text.startswith("/"), "Commands stay in your program.", f"The model got {text}.")
    return run, [message.text for message in run.requests[-1].messages if message.role == "user"]


def expect_said(said, *wanted):
    expect(
        said == list(wanted),
        f"The last request holds the user's messages: {' | '.join(wanted)}",
        f"It held: {' | '.join(said)}",
    )


def printed_by_load(run, next_line):
    """The lines between /load and the prompt for the line that is typed after it."""
    between = run.output.rpartition("/load\n")[2].partition(f"{next_line}\n")[0]
    return {line.strip() for line in between.split("\n")[:-1]} - {""}


@scenario("Save, reset, load")
def round_trip(program):
    run, said = chat(program, "I live in Quito.", "/save", "/reset", "/load", "Where do I live?")
    expect_said(said, "I live in Quito.", "Where do I live?")
    replies = [message.text for message in run.requests[-1].messages if message.role == "assistant"]
    expect(
        replies == ["Reply number 1."], "The model's reply comes back too.", f"It held {replies}."
    )
    run.expect_printed("Reply number 2.")


@scenario("Saving leaves the chat as it is, and /reset still empties it")
def carries_on(program):
    _, said = chat(program, "I have a cat.", "/save", "What do I have?")
    expect_said(said, "I have a cat.", "What do I have?")
    _, said = chat(program, "I have a cat.", "/save", "/reset", "What do I have?")
    expect_said(said, "What do I have?")


@scenario("Load on another day")
def another_day(program):
    monday, _ = chat(program, "My bike is green.", "It has a bell.", "/save")
    expect(monday.files, "/save writes a file.", "No file was written.")
    _, said = chat(program, "/load", "What colour is it?", files=monday.files)
    expect_said(said, "My bike is green.", "It has a bell.", "What colour is it?")


@scenario("Load goes back to the moment of saving")
def goes_back(program):
    _, said = chat(program, "I am Ada.", "/save", "No, I am Grace.", "/load", "Who am I?")
    expect_said(said, "I am Ada.", "Who am I?")


@scenario("Save twice, and load twice")
def twice(program):
    lines = "One.", "/save", "Two.", "/save", "/load", "Three.", "/load", "Four."
    _, said = chat(program, *lines)
    expect_said(said, "One.", "Two.", "Four.")


@scenario("Load when nothing has been saved")
def nothing_saved(program):
    run, said = chat(program, "I like tea.", "/load", "What do I like?")
    expect_said(said, "I like tea.", "What do I like?")

    # Any words will do, but not those that the program prints when there is something to load.
    saved, _ = chat(program, "I like tea.", "/save", "/load", "What do I like?")
    printed, usual = (printed_by_load(each, "What do I like?") for each in (run, saved))
    claims_success = any(re.search("(?i)loaded|restored", line) for line in printed & usual)
    expect(
        printed - usual and not claims_success,
        "The program says that nothing has been saved, and says so only then.",
        f"It printed “{' '.join(sorted(printed & usual))}” with and without a saved chat."
        if printed
        else "It printed nothing.",
    )
