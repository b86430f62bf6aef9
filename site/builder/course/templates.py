"""The playground's templates: examples that `course.toml` offers as the start of a project."""

from pathlib import Path

from pydantic import Field

from ..sources import Place, Strict, read_text
from .cells import CellOptions, make_cell


class TemplateEntry(Strict):
    example: str = Field(min_length=1)
    title: str = Field(min_length=1)
    summary: str = ""
    entry: str = "main.py"


def load_templates(
    entries: list[TemplateEntry], file: Path, examples: Path
) -> list[dict[str, object]]:
    """What the playground's script needs to make a project of each."""
    templates = []
    for number, entry in enumerate(entries):
        place = Place(file).at(read_text(file), "templates", number, "example")
        options = CellOptions(example=entry.example, title=entry.title, entry=entry.entry)
        cell = make_cell(options, place, examples).data("playground", None)
        templates.append({**cell, "summary": entry.summary})
    return templates
