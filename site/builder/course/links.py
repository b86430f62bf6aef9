"""Checks every link and image in a course, and points each at its published address."""

import os
import posixpath
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from ..sources import BuildError, Place, composed, find
from .loading import Course, Page


def relative(target: str, page: str) -> str:
    """The URL of the site path `target`, as written on the page at the site path `page`."""
    path = posixpath.relpath(f"/{target}", f"/{page}")
    return quote(path + "/" if not target or target.endswith("/") else path)


def resolve_links(course: Course) -> dict[str, Path]:
    """Rewrites the links in place. Returns the files that they need, by site path."""
    targets = _Targets(course)
    for page in course.pages:
        for text in page.texts:
            unlinked = False
            for token, place in text.inline_tokens():
                if token.type == "link_open":
                    written = token.meta["written"] = str(token.attrs["href"])
                    address = targets.link_if_there(written, page, place)
                    token.hidden = unlinked = address is None
                    token.attrs["href"] = address or ""
                elif token.type == "link_close":
                    token.hidden = unlinked
                elif token.type == "image":
                    if not token.content.strip():
                        raise place.error("Describe this image between its square brackets.")
                    written = token.meta["written"] = str(token.attrs["src"])
                    token.attrs["src"] = targets.image(written, page, place)
    return targets.files


class _Targets:
    def __init__(self, course: Course) -> None:
        self.files: dict[str, Path] = {}
        self.anchors = {page.path: _anchors(page) for page in course.pages}
        self.anchors |= {path: set() for path in ("playground/", "check/", "llms.txt")}
        # The glossary shares the home page's folder, and a link to that folder means home.
        folders = {_normal(page.file.parent): page.path for page in reversed(course.pages)}
        self.sources = folders | {_normal(page.file): page.path for page in course.pages}

    def link_if_there(self, url: str, page: Page, place: Place) -> str | None:
        """An included page may link to one that was left out. Its words then stand alone."""
        try:
            return self.link(url, page, place)
        except BuildError:
            if page.included:
                return None
            raise

    def link(self, url: str, page: Page, place: Place) -> str:
        parts = urlsplit(url)
        if parts.scheme or parts.netloc:
            return url
        path, anchor = unquote(parts.path), unquote(parts.fragment)
        target = self._page_at(path, page) if path else page.path
        if target is None:
            return self._attach(path, page, place) + (f"#{quote(anchor)}" if anchor else "")
        # The playground's fragment is a share link, not an anchor.
        if anchor and anchor not in self.anchors[target] and target != "playground/":
            known = ", ".join(f"#{name}" for name in sorted(self.anchors[target])) or "none"
            raise place.error(f"The link to {unquote(url)} is broken. That page has: {known}.")
        return parts._replace(path=relative(target, page.path) if path else "").geturl()

    def image(self, url: str, page: Page, place: Place) -> str:
        parts = urlsplit(url)
        if parts.scheme or parts.netloc:
            raise place.error(
                "Pages load nothing from other sites. Save the image beside this file."
            )
        return self._attach(unquote(parts.path), page, place)

    def _page_at(self, path: str, page: Page) -> str | None:
        address = posixpath.normpath(page.path + path).removesuffix("index.html").rstrip("/")
        if not path.startswith("/"):
            for target in ("" if address in ("", ".") else f"{address}/", address):
                if target in self.anchors:
                    return target
        return self.sources.get(_normal(page.file.parent / path))

    def _attach(self, path: str, page: Page, place: Place) -> str:
        if path.startswith("/"):
            raise place.error(f"{path} would break under a sub-path. Make the link relative.")
        file = find(page.file.parent, path)
        if not file or not file.is_file() or file.name.startswith("."):
            message = f"The link to {path} is broken: it is no page, and no file in this folder."
            raise place.error(message)
        # Their own folder keeps them from taking the name of anything that the builder writes.
        name = composed(os.path.relpath(file, page.file.parent).replace(os.sep, "/"))
        self.files[f"{page.path}files/{name}"] = file
        return quote(f"files/{name}")


def _anchors(page: Page) -> set[str]:
    sections = {"quiz": page.quiz, "takeaways": page.takeaways, "course": not page.path}
    return {h.anchor for h in page.body.headings} | {name for name in sections if sections[name]}


def _normal(path: Path) -> str:
    return composed(str(path.resolve()))
