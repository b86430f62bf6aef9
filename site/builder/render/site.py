"""Builds a course folder into a static site."""

from pathlib import Path

from ..course.links import resolve_links
from ..course.loading import Course, load_course
from ..course.programs import Program, Recording
from ..record.packages import extras_of, install_for_examples
from ..record.recording import record_all
from .assets import site_assets
from .engine import build_engine
from .offline import offline_files
from .output import Content, write_site
from .pages import Pages
from .passages import tutor_files
from .plain_text import llms_txt, page_markdown
from .search import search_index


def build_site(course_dir: Path, out: Path) -> Course:
    """Raises `BuildError`, and leaves `out` as it was, if the course has a mistake."""
    course = load_course(course_dir)
    attachments = resolve_links(course)
    recordings = _record_examples(course)
    assets = site_assets(extras_of(course))
    engine = build_engine(course, assets, recordings)
    pages = Pages(course, assets, recordings, engine.page)
    html = pages.html()
    texts = {
        **html,
        **pages.other_files(),
        **{f"{page.path}index.md": page_markdown(page, recordings) for page in course.pages},
        **tutor_files(course),
        "llms.txt": llms_txt(course),
        ".nojekyll": "",  # Without it, GitHub Pages drops files whose names start with `_`.
    }
    files: dict[str, Content] = {name: text.encode() for name, text in texts.items()}
    files = {**assets.files, **engine.files, **attachments, **search_index(html), **files}
    write_site(files | offline_files(files, assets.service_worker) | engine.model_parts, out)
    return course


def _record_examples(course: Course) -> dict[Program, Recording]:
    cells = course.recorded_cells
    meant_to_fail = {cell.program: cell.options.fails for cell in cells}
    recordings = record_all(meant_to_fail, install_for_examples(course, meant_to_fail))
    for cell in cells:
        cell.check(recordings[cell.program])
    return recordings
