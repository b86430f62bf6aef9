"""Answers one question for the tutor's panel. `web/src/tutor/ask.ts` reads the reports."""

from dataclasses import asdict

from py_agent import AgentError, SetupError, ToolCall
from py_agent.providers import DEVICE, PRACTICE
from py_agent.wire.lenient import obj, parse, string

from .. import page
from ..job import Job
from .tutor_agent import PASSAGES_PER_SEARCH, Turn, make_small_tutor, make_tutor, message
from .tutor_search import Index

PASSAGES = 12
PASSAGES_FOR_A_SMALL_MODEL = 3
ABOUT_AN_ERROR = "Why did this fail?\n"
"""The page writes this before an error. A search would match its words, and not the error's."""

# The library's own advice is for programmers who can change the agent. This is for learners.
ADVICE = {
    "max_iterations": "The tutor kept searching and did not answer. Try a narrower question.",
    "truncated": "The answer was cut off by a limit on tokens. Ask for a shorter one.",
    "empty": "The model's reply was empty. Try again, or choose another model in Settings.",
}


async def perform(job: Job) -> None:
    asked = job.data
    course = Index.from_json(asked["passages"])
    query = asked["question"].replace(ABOUT_AN_ERROR, "")
    if job.provider == PRACTICE.id:
        # The practice model is a script and cannot teach, so no model is asked at all.
        page.report({"passages": [asdict(p) for p in course.search(query, PASSAGES)]})
        return

    earlier = [Turn(**turn) for turn in asked["earlier"]]
    if job.provider == DEVICE.id:
        found = course.search(query, PASSAGES_FOR_A_SMALL_MODEL)
        page.report({"search": query, "found": [asdict(p) for p in found]})
        tutor = make_small_tutor(found, earlier)
    else:
        tutor = make_tutor(asked["lesson"], course, earlier)
    try:
        # The async form needs no JSPI, so the tutor works in browsers where `run` cannot.
        async for event in tutor.astream(message(asked["question"], asked["workspace"])):
            if isinstance(event, str):
                page.report({"text": event})
            elif isinstance(event, ToolCall):
                # The same search as the tool's, so that a link can lead to the passage itself.
                query = string(obj(parse(event.arguments)).get("query"))
                found = course.search(query, PASSAGES_PER_SEARCH)
                page.report({"search": query, "found": [asdict(p) for p in found]})
    except AgentError as error:
        page.report({"failure": ADVICE.get(error.kind, str(error))})
    except SetupError:
        page.report({"failure": "The model is not set up. Choose one in Settings."})
