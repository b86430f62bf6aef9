"""Questions as learners put them, against the real course."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from py_agent_site.render.passages import passages_of

QUESTIONS = {
    "why does my loop never end?": "limits/",
    "How much will this cost me?": "first-agent/#what-it-costs",
    "why does the agent forget what I said?": "memory/",
    "What is a tool call id for?": "openai-loop/#call-ids",
    "is it safe to use eval?": "openai-loop/#do-not-trust-the-call",
    "where do I put my API key?": "typed-tools/#keys-in-a-env-file",
    "I get a 400 error": "limits/#the-usual-faults",
    "what does stop_reason mean?": "anthropic-loop/#why-the-reply-ended",
    "WHAT IS REACT": "react/",
    "what happens if my function crashes?": "first-tool/#break-it",
    "Why did this fail?\nLimitReached": "limits/#set-limits",
}


@pytest.mark.parametrize(("question", "address"), QUESTIONS.items())
def test_a_natural_question_finds_the_place(index, question, address):
    found = [passage.address for passage in index.search(question, limit=3)]
    assert any(f.startswith(f"lessons/{address}") for f in found), found


@pytest.mark.parametrize("question", ["pizza in Naples", "kubernetes", "why is it?", "???", ""])
def test_nothing_is_found_for_what_the_course_is_not_about(index, question):
    assert index.search(question, limit=3) == []


def test_a_passage_says_which_of_its_words_matched(index):
    assert index.search("what is TOOL_USE_ID?", limit=1)[0].matched == ("tool_use_id",)


def test_the_glossary_answers_what_a_word_means(index):
    assert index.search("What is backoff?", limit=1)[0].address == "glossary/#backoff"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*"\"'*^:()_-\0", "NEAR", " AND ", "tool"]) | st.text()))
def test_no_question_is_taken_for_query_syntax(index, pieces):
    assert len(index.search("".join(pieces), limit=3)) <= 3


def test_passages_leave_out_hidden_answers_and_carry_on_after_them(course):
    page = next(lesson.page for lesson in course.lessons if lesson.slug == "limits")
    text = " ".join(passage["text"] for passage in passages_of(page))
    assert "The limit only contained the damage" in page.body.source
    assert "The limit only contained the damage" not in text
    assert "This site adds a guard of its own" in text
