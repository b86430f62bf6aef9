"""Fills the templates in `web/templates` to make each page of a course."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from itertools import groupby
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from py_agent.failures import SHORTEST_SECRET

from ..cache import digest
from ..course.links import relative
from ..course.loading import Course, Lesson
from ..course.markdown import Heading
from ..course.programs import Program, Recording
from ..locations import WEB, runner_module
from .accent import accent_pair
from .assets import Assets
from .cell_index import cell_index
from .highlight import highlight, language_of
from .markup import Renderer

MENU_REACH = 20
"""How many lessons the menu lists either side of this one. All would make the build quadratic."""

GUIDES = {"langchain": "from-older-tutorials", "other-frameworks": "other-frameworks"}
"""The lessons, each with a heading, to which `runner/frameworks/older.py` sends a learner."""


class Pages:
    def __init__(
        self,
        course: Course,
        assets: Assets,
        recordings: Mapping[Program, Recording],
        engine_page: str,
    ) -> None:
        self.course = course
        self.assets = assets
        self.recordings = recordings
        self.templates = Environment(
            loader=FileSystemLoader(WEB / "templates"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        self.templates.filters.update(
            csp_hash=_csp_hash, by_part=_by_part, first_by_letter=_first_by_letter
        )
        light, dark = accent_pair(course.settings.accent)
        self.accent_css = f":root{{--accent-light:{light};--accent-dark:{dark}}}\n"
        self.accent_path = f"assets/accent-{digest(self.accent_css.encode())}.css"
        self.cells_json = json.dumps(cell_index(course), separators=(",", ":"))
        self.cells_path = f"assets/cells-{digest(self.cells_json.encode())}.json"
        self.templates.globals.update(
            course=course,
            settings=course.settings,
            assets=assets,
            accent={"light": light, "dark": dark, "path": self.accent_path},
            highlight=highlight,
            language_of=language_of,
        )
        self.site = {
            "course": course.settings.id,
            "providers": {id: asdict(row) for id, row in course.settings.providers.items()},
            "shortestSecret": SHORTEST_SECRET,
            "defaultProvider": course.settings.default_provider,
            "sharedComputers": course.settings.shared_computers,
            "runtime": assets.runtime,
            "frameworks": [
                {"pattern": framework.pattern, "snapshot": framework.snapshot}
                for framework in runner_module("known_frameworks").FRAMEWORKS.values()
                if framework.snapshot
            ],
            "cells": self.cells_path,
            "engine": engine_page,
            "guides": {
                name: f"lessons/{name}/#{heading}"
                for name, heading in GUIDES.items()
                if any(item.page.path == f"lessons/{name}/" for item in course.lessons)
            },
        }

    def html(self) -> dict[str, str]:
        """The pages that a visitor reads, by site path."""
        pages = {"": self._home()}
        for name in ("playground", "check", "finished"):
            pages[f"{name}/"] = self._page(name, f"{name}/")
        pages |= {lesson.page.path: self._lesson(lesson) for lesson in self.course.lessons}
        if glossary := self.course.glossary:
            pages[glossary.path] = self._page("glossary", glossary.path, page=glossary)
        return {f"{path}index.html": html for path, html in pages.items()}

    def other_files(self) -> dict[str, str]:
        names = ["404.html", "favicon.svg", *["sitemap.xml"] * bool(self.course.settings.url)]
        files = {name: self.templates.get_template(name).render() for name in names}
        return files | {self.accent_path: self.accent_css, self.cells_path: self.cells_json}

    def _home(self) -> str:
        tokens = self.course.home.body.tokens
        cells = (n for n, t in enumerate(tokens, 1) if t.info.strip() == "cell" and not t.level)
        return self._page("home", "", page=self.course.home, split=next(cells, 0))

    def _lesson(self, lesson: Lesson) -> str:
        lessons, index = self.course.lessons, lesson.number - 1
        return self._page(
            "lesson",
            lesson.page.path,
            page=lesson.page,
            lesson=lesson,
            previous=lessons[index - 1] if index else None,
            next=lessons[index + 1] if index + 1 < len(lessons) else None,
        )

    def _page(self, template: str, path: str, lesson: Lesson | None = None, **values: Any) -> str:
        last_start = len(self.course.lessons) - (2 * MENU_REACH + 1)
        first = max(0, min(lesson.number - 1 - MENU_REACH, last_start)) if lesson else 0
        page = values.get("page")
        has_cells = bool(page.cells or page.exercises) if page else template == "playground"
        return self.templates.get_template(f"{template}.html").render(
            runs_code=has_cells and "host" in self.assets.runtime,
            path=path,
            url=partial(relative, page=path),
            site={"root": relative("", path), **self.site},
            render=Renderer(self.templates, page.id if page else template, self.recordings),
            lesson=lesson,
            nearby=self.course.lessons[first : first + 2 * MENU_REACH + 1],
            **values,
        )


def _by_part(lessons: list[Lesson]) -> list[tuple[object, list[Lesson]]]:
    return [(part, list(group)) for part, group in groupby(lessons, lambda lesson: lesson.part)]


def _first_by_letter(headings: list[Heading]) -> list[tuple[str, Heading]]:
    terms = (heading for heading in reversed(headings) if heading.level == 2)
    return sorted({term.anchor[0].upper(): term for term in terms}.items())


def _csp_hash(source: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'")
