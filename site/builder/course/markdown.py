"""Parses a course's Markdown: CommonMark, tables, and the blocks of docs/authoring.md."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin

from ..sources import Place, slugify
from .cells import Cell, parse_cell, parse_listing
from .diagrams import parse_diagram

BOXES = ("note", "tip", "warning", "question")

TEMPLATE_IDS = ("main", "site", "menu", "search", "course", "quiz", "takeaways", "next")
"""Anchors that the templates use, so that a heading of the same name gets another."""

PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.enable(["table", "strikethrough", "smartquotes"])
PARSER.use(container_plugin, "box", validate=lambda info, _: bool(info.strip()))


@dataclass(frozen=True)
class Heading:
    level: int
    title: str
    anchor: str


@dataclass(frozen=True)
class Text:
    """Parsed Markdown. The token of each of our own fences has its `meta["block"]`."""

    source: str
    start: Place
    tokens: list[Token]

    @property
    def cells(self) -> list[Cell]:
        blocks = (token.meta.get("block") for token in self.tokens)
        return [block for block in blocks if isinstance(block, Cell)]

    @property
    def headings(self) -> list[Heading]:
        return [token.meta["heading"] for token in self.tokens if "heading" in token.meta]

    @property
    def plain(self) -> str:
        """The prose, without markup or fences."""
        return " ".join(_plain(token) for token in self.tokens if token.type == "inline")

    def inline_tokens(self) -> Iterator[tuple[Token, Place]]:
        """Each token inside a paragraph, heading or table, with its line."""
        line = 0
        for token in self.tokens:
            line = token.map[0] if token.map else line
            for child in token.children or []:
                line += child.type in ("softbreak", "hardbreak")
                yield child, self.start.below(line)


def parse_line(source: str, start: Place) -> Text:
    return Text(source, start, PARSER.parseInline(source))


def parse_text(source: str, start: Place, examples: Path) -> Text:
    tokens = PARSER.parse(source)
    _require_endings(tokens, source.split("\n"), start)
    anchors = set(TEMPLATE_IDS)
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        place = start.below(token.map[0])
        if token.type == "fence":
            _read_fence(token, place, examples)
        elif token.type == "container_box_open":
            _read_box(token, place)
        elif token.type == "heading_open":
            _read_heading(token, _plain(tokens[index + 1]), place, anchors)
    return Text(source, start, tokens)


def _require_endings(tokens: list[Token], lines: list[str], start: Place) -> None:
    """Markdown lets a fence or box that is left open swallow the rest of the page."""
    opened_at: dict[int, int] = {}
    for token in tokens:
        if token.map and token.type in ("fence", "container_box_open"):
            first, last = token.map[0], token.map[1] - (token.type == "fence")
            ending = lines[last].strip("> \t") if first < last < len(lines) else ""
            closed = ending.startswith(token.markup) and not ending.strip(token.markup)
            # Two blocks that end on one line mean that the outer one has no ending of its own.
            if not closed or opened_at.setdefault(last, first) != first:
                message = f"This is never closed. End it with a line of {token.markup}."
                raise start.below(opened_at.get(last, first)).error(message)


def _read_fence(token: Token, place: Place, examples: Path) -> None:
    kind = token.info.strip().lower()
    if kind == "cell":
        token.meta["block"] = parse_cell(token.content, place.below(1), examples)
    elif kind == "listing":
        token.meta["block"] = parse_listing(token.content, place.below(1), examples)
    elif kind == "exercise":
        token.meta["exercise"] = place  # An exercise has texts of its own, so its lesson loads it.
    elif kind == "mermaid":
        token.meta["block"] = parse_diagram(token.content, place.below(1))


def _read_box(token: Token, place: Place) -> None:
    kind, _, title = token.info.strip().partition(" ")
    if kind.lower() not in BOXES:
        raise place.error(f"`{kind}` is not a kind of box. Use one of: {', '.join(BOXES)}.")
    kind = kind.lower()
    if kind == "question" and not title:
        raise place.error("Write the question after `::: question`, and its answer below.")
    token.meta["kind"] = kind
    token.children = PARSER.parseInline(title.strip() or kind.capitalize())[0].children


def _read_heading(token: Token, title: str, place: Place, anchors: set[str]) -> None:
    if token.tag == "h1":
        raise place.error("The front matter gives the page its title. Start headings at `##`.")
    anchor = base = slugify(title) or "section"
    count = 1
    while anchor in anchors:
        count += 1
        anchor = f"{base}-{count}"
    anchors.add(anchor)
    token.attrSet("id", anchor)
    token.meta["heading"] = Heading(int(token.tag[1]), title, anchor)


def _plain(inline: Token) -> str:
    children = inline.children or []
    return "".join(" " if child.type.endswith("break") else child.content for child in children)
