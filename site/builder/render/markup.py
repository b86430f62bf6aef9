"""Turns parsed Markdown into HTML. The markup of our own blocks is in `templates/blocks.html`."""

from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from ..course.cells import Cell, Listing
from ..course.exercise import Exercise
from ..course.markdown import PARSER, Text
from ..course.programs import Program, Recording


class Renderer(RendererHTML):
    """Renders the texts of one page. markdown-it calls the method named after a token's type."""

    def __init__(
        self, templates: Environment, page_id: str, recordings: Mapping[Program, Recording]
    ) -> None:
        super().__init__()
        self._blocks: Any = templates.get_template("blocks.html").module
        self._page_id = page_id
        self._recordings = recordings
        self._boxes: list[str] = []

    def html(self, text: Text, start: int = 0, end: int | None = None) -> Markup:
        return Markup(self.render(text.tokens[start:end], PARSER.options, {}))

    def cell(
        self, cell: Cell, playground: bool = False, exercise: Exercise | None = None
    ) -> Markup:
        recording = self._recordings[cell.program] if cell.options.record else None
        data = cell.data(self._page_id, recording)
        return Markup(self._blocks.cell(cell, data, playground, exercise))

    def fence(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        match token.meta.get("block"):
            case None:
                language = token.info.strip().partition(" ")[0]
                return str(self._blocks.fence(token.content, language))
            case Cell() as cell:
                return str(self.cell(cell))
            case Exercise() as exercise:
                return str(self._blocks.exercise(exercise, self))
            case Listing() as listing:
                return str(self._blocks.listing(listing))
            case diagram:
                return str(self._blocks.diagram(diagram))

    code_block = fence  # type: ignore[assignment]

    def container_box_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        self._boxes.append(token.meta["kind"])
        title = Markup(self.renderInline(token.children or [], PARSER.options, {}))
        return str(self._blocks.open_box(token.meta["kind"], title))

    def container_box_close(self, *_: Any) -> str:
        return "</div></details>\n" if self._boxes.pop() == "question" else "</div>\n"

    def table_open(self, *_: Any) -> str:
        # A table that scrolls sideways has to be reachable by keyboard.
        return '<div class="table" tabindex="0"><table>\n'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def td_open(self, tokens: Sequence[Token], index: int, *_: Any) -> str:
        token = tokens[index]
        # An empty heading, as in the corner of a comparison, heads nothing.
        tag = token.tag if tokens[index + 1].content else "td"
        tokens[index + 2].tag = tag
        align = str(token.attrs.get("style", "")).removeprefix("text-align:")
        return f'<{tag} class="align-{align}">' if align else f"<{tag}>"

    th_open = td_open
