"""The list of a course's cells, by which a page finds the cell that a saved edit belongs to."""

from ..course.cells import Cell
from ..course.loading import Course


def cell_index(course: Course) -> list[dict[str, object]]:
    """A list of `KnownCell`, which `web/src/work/claims.ts` describes."""
    entries = [_entry(course.playground, "playground")]
    for page in course.pages:
        cells = [*page.cells, *(exercise.cell for exercise in page.exercises)]
        entries += [_entry(cell, page.id) for cell in cells]
    return entries


def _entry(cell: Cell, page_id: str) -> dict[str, object]:
    return {
        "id": f"{page_id}/{cell.id}",
        # With no `id`, a cell is named by its path: `id = "chat"` takes over from chat.py.
        "formerly": [f"{page_id}/{cell.id}{ending}" for ending in (".py", "/main.py")],
        "title": cell.options.title,
        "entry": cell.program.entry,
        "files": {file.name: fingerprint(file.text) for file in cell.tabs},
    }


def fingerprint(text: str) -> str:
    """The same as `fingerprint` in `web/src/cell/edits.ts`: FNV-1a over UTF-16, in base 36."""
    units = memoryview(text.encode("utf-16-le")).cast("H")
    number = 0x811C9DC5
    for unit in units:
        number = (number ^ unit) * 0x01000193 % 2**32
    digits = ""
    while number or not digits:
        number, digit = divmod(number, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{len(units)}-{digits}"
