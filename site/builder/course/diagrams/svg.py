"""The shapes that diagrams are made of. `styles/diagram.css` gives them their colours."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from markupsafe import Markup, escape

Point = tuple[float, float]

FONT_SIZE = 14
LINE_HEIGHT = 19
BREAK = re.compile(r"\s*<br\s*/?>\s*")


@dataclass(frozen=True)
class Drawing:
    left: int
    width: int
    height: int
    shapes: Markup


@dataclass(frozen=True)
class Label:
    lines: tuple[str, ...]

    @property
    def width(self) -> float:
        return max(map(text_width, self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT

    def draw(self, x: float, y: float, style: str = "") -> str:
        """The text, centred on a point."""
        top = y - self.height / 2 + LINE_HEIGHT / 2 + FONT_SIZE * 0.35
        return "".join(
            f'<text class="{style}" x="{x:.1f}" y="{top + n * LINE_HEIGHT:.1f}">{text}</text>'
            for n, text in enumerate(map(escape, self.lines))
        )

    def draw_over_lines(self, x: float, y: float) -> str:
        """The text on a patch of background, which hides the lines behind it."""
        patch = box(x, y, self.width + 4, self.height, "patch", radius=4) if self.lines else ""
        return patch + self.draw(x, y, "label")


def text_width(text: str) -> float:
    """An estimate, a little generous, since the font is whichever the reader's system has."""

    def ems(letter: str) -> float:
        if letter in "ijlI.,:;!|' ":
            return 0.29
        if letter in 'frt()[]{}-"/':
            return 0.4
        if letter in "mwMW@%" or ord(letter) > 0x2000:
            return 0.97
        return 0.7 if letter.isupper() else 0.6

    return FONT_SIZE * sum(map(ems, text))


def wrap(text: str, width: float) -> Label:
    """Breaks text into even lines of at most `width`. A word that is longer stays whole."""

    def fill(words: list[str], limit: float) -> list[str]:
        lines: list[str] = []
        for word in words:
            if lines and text_width((lines[-1] + word).strip()) <= limit:
                lines[-1] += word
            else:
                lines.append(word)
        return [line.strip() for line in lines]

    lines: list[str] = []
    for paragraph in BREAK.split(text):
        # A call such as `find(email)` may break after its bracket.
        words = re.findall(r"(?:[^\s(]*\((?!\))|\S+)\s*", paragraph)
        limit, count = width, len(fill(words, width))
        while count > 1 and limit > 8 and len(fill(words, limit - 8)) == count:
            limit -= 8
        lines += fill(words, limit)
    return Label(tuple(lines))


def spoken(text: str) -> str:
    return BREAK.sub(" ", text)


def box(x: float, y: float, width: float, height: float, style: str, radius: float = 8) -> str:
    return (
        f'<rect class="{style}" x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" '
        f'width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}"/>'
    )


def polygon(points: list[Point], style: str) -> str:
    return f'<polygon class="{style}" points="{" ".join(map(_at, points))}"/>'


def line(points: list[Point], style: str) -> str:
    """A line through some points, with its corners rounded."""
    path = f"M{_at(points[0])}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        radius = min(10, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
        start, end = _towards(corner, before, radius), _towards(corner, after, radius)
        path += f"L{_at(start)}Q{_at(corner)} {_at(end)}"
    return f'<path class="{style}" d="{path}L{_at(points[-1])}"/>'


def arrow(points: list[Point], style: str) -> str:
    points = [points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > 0.01)]
    tip = points[-1]
    x, y = base = _towards(tip, points[-2], 8)
    across, down = (tip[1] - y) / 2, (x - tip[0]) / 2
    head = polygon([tip, (x + across, y + down), (x - across, y - down)], f"head {style}")
    return line([*points[:-1], base], f"arrow {style}") + head


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"
