"""Cuts the course into passages for the tutor to search. No answer or solution is among them."""

import json
from collections.abc import Iterator
from urllib.parse import quote

from markdown_it.token import Token

from ..course.loading import Course, Page
from ..course.markdown import Text
from ..locations import RUNNER

SHORTEST = 160
"""A paragraph with fewer characters says little alone, so the next one joins it."""


def tutor_files(course: Course) -> dict[str, str]:
    pages = [*(lesson.page for lesson in course.lessons), course.glossary]
    passages = [passage for page in pages if page for passage in passages_of(page)]
    return {
        "tutor/passages.json": json.dumps(passages, separators=(",", ":")),
        "tutor/agent.txt": (RUNNER / "tasks/tutor_agent.py").read_text(encoding="utf-8"),
    }


def passages_of(page: Page) -> list[dict[str, str]]:
    """Each has the fields of `Passage` in `runner/tasks/tutor_search.py`."""
    found = [("", "", _prose(page.overview.tokens[0]))] if page.overview.source else []
    found += _paragraphs(page.body)
    for each in page.exercises:
        tasks = _paragraphs(each.task)
        found += [(f"Exercise: {each.title}", f"#{each.anchor}", text) for _, _, text in tasks]
    found += [("Key takeaways", "#takeaways", _prose(t.tokens[0])) for t in page.takeaways]
    return [
        {"lesson": page.title, "heading": heading, "address": quote(page.path) + at, "text": text}
        for heading, at, text in found
    ]


def _paragraphs(body: Text) -> Iterator[tuple[str, str, str]]:
    """A heading, its anchor and some prose. Each row of a table is a passage of its own."""
    heading, anchor, text = "", "", ""
    columns: list[str] = []
    row: list[str] = []
    before = ""
    for token in _without_questions(body.tokens):
        is_break = "heading" in token.meta or token.type in ("table_open", "container_box_open")
        if text and (is_break or len(text) >= SHORTEST):
            yield heading, anchor, text
            text = ""
        if "heading" in token.meta:
            heading, anchor = token.meta["heading"].title, f"#{token.meta['heading'].anchor}"
        elif token.type == "container_box_open":
            text = _prose(token).rstrip(".") + "."
        elif before == "paragraph_open":
            text = f"{text} {_prose(token)}".strip()
        elif before in ("th_open", "td_open"):
            row.append(_prose(token))
        elif token.type == "thead_close":
            columns, row = row, []
        elif token.type == "tr_close" and before == "td_close":
            cells = (f"{c}: {v}" if c else v for c, v in zip(columns, row, strict=True))
            yield heading, anchor, "\n".join(cells)
            row = []
        before = token.type
    if text:
        yield heading, anchor, text


def _without_questions(tokens: list[Token]) -> Iterator[Token]:
    """The lesson hides the answers to its questions until the learner asks, and so does this."""
    hidden_at: int | None = None
    for token in tokens:
        if hidden_at is not None:
            hidden_at = None if token.level == hidden_at else hidden_at
        elif token.meta.get("kind") == "question":
            hidden_at = token.level
        else:
            yield token


def _prose(token: Token) -> str:
    """Plain text, in which backticks mark code."""
    forms = {"code_inline": "`{}`", "softbreak": " ", "hardbreak": " "}
    return "".join(forms.get(c.type, "{}").format(c.content) for c in token.children or [])
