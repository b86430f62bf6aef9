"""Pages as plain Markdown, for copying and for language models."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from ..course.cells import Cell, Listing
from ..course.exercise import Exercise
from ..course.loading import Course, Page
from ..course.markdown import Text
from ..course.programs import File, Program, Recording
from .highlight import language_of


def page_markdown(page: Page, recordings: Mapping[Program, Recording]) -> str:
    """A page with its examples written out. It has no quiz answers, hints or solutions."""

    def plain(text: Text) -> str:
        return _expand(text, recordings).strip()

    parts = [f"# {page.title}", plain(page.overview), plain(page.body)]
    if page.takeaways:
        parts += ["## Key takeaways", "\n".join(f"- {plain(text)}" for text in page.takeaways)]
    if page.quiz:
        parts.append("## Quiz")
    for question in page.quiz:
        parts += [plain(question.ask), "\n".join(f"- {plain(o.text)}" for o in question.options)]
    return "\n\n".join(filter(None, parts)) + "\n"


def llms_txt(course: Course) -> str:
    """An index of the course, in the form that llmstxt.org proposes."""
    settings = course.settings
    lines = [f"# {settings.title}", "", f"> {settings.description or course.home.title}", ""]
    lines += ["## Lessons", ""]
    for page in (lesson.page for lesson in course.lessons):
        link = f"- [{page.title}]({settings.address_of(page.path + 'index.md')})"
        overview = " ".join(page.overview.plain.split())
        lines.append(f"{link}: {overview}" if overview else link)
    if glossary := course.glossary:
        address = settings.address_of(glossary.path + "index.md")
        lines += ["", "## Optional", "", f"- [{glossary.title}]({address})"]
    return "\n".join(lines) + "\n"


def _expand(text: Text, recordings: Mapping[Program, Recording]) -> str:
    source = text.source
    for token, _ in text.inline_tokens():
        if "written" not in token.meta:
            continue
        # The parser has percent-encoded the address. The author may not have.
        spellings = map(re.escape, (token.meta["written"], unquote(token.meta["written"])))
        written = rf"<?(?:{'|'.join(spellings)})>?(?![^\s)])"
        if token.hidden:
            source = re.sub(rf"\[([^\[\]]*)\]\({written}[^)]*\)", r"\1", source)
        else:
            address = token.attrs.get("href", token.attrs.get("src"))
            source = re.sub(rf"(\]\(|\]: +){written}", rf"\g<1>{address}", source)
    lines = source.split("\n")
    for token in reversed(text.tokens):
        block = token.meta.get("block")
        if token.map and isinstance(block, Cell | Listing | Exercise):
            first, last = token.map
            indent = lines[first].partition(token.markup)[0]
            written = _block(block, recordings)
            lines[first:last] = [indent + line for line in written.split("\n")]
    return "\n".join(lines)


def _block(block: Cell | Listing | Exercise, recordings: Mapping[Program, Recording]) -> str:
    if isinstance(block, Exercise):
        task = _expand(block.task, recordings).strip()
        return "\n\n".join([f"## Exercise: {block.title}", task, *map(_file, block.cell.tabs)])
    return _cell(block, recordings) if isinstance(block, Cell) else _listing(block)


def _cell(cell: Cell, recordings: Mapping[Program, Recording]) -> str:
    parts = [f"**{cell.options.title}**", *(_file(file) for file in cell.tabs)]
    if cell.options.record and (output := recordings[cell.program].output):
        parts += ["Output of a scripted practice run:", _fenced(output, "text")]
    return "\n\n".join(parts)


def _listing(listing: Listing) -> str:
    lines = listing.file.text.split("\n")
    return _file(File(listing.file.name, "\n".join(lines[n - 1] for n in listing.shown)))


def _file(file: File) -> str:
    return f"`{file.name}`:\n\n{_fenced(file.text, language_of(file.name))}"


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
