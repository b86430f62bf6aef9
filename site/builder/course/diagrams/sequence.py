"""Reads and draws a sequence diagram."""

import math
import re
from dataclasses import dataclass

from markupsafe import Markup

from ...sources import Place
from . import svg
from .svg import Drawing

PARTICIPANT = re.compile(r"(?:participant|actor)\s+(\w+)(?:\s+as\s+(.+))?")
MESSAGE = re.compile(r"(\w+)\s*(--?>>)\s*(\w+)\s*:\s*(.*)")
NOTE = re.compile(r"note\s+over\s+(\w+)(?:\s*,\s*(\w+))?\s*:\s*(.*)", re.IGNORECASE)

GAP = 16
NARROWEST_LABEL = 150


@dataclass(frozen=True)
class Event:
    kind: str
    """One of message, reply and note."""
    source: str
    target: str
    text: str


@dataclass(frozen=True)
class Sequence:
    participants: dict[str, str]
    events: list[Event]

    def in_words(self) -> list[str]:
        def describe(event: Event) -> str:
            ends = dict.fromkeys([event.source, event.target])
            joiner = " and " if event.kind == "note" else " to "
            return f"{joiner.join(self.participants[end] for end in ends)}: {event.text}"

        return [svg.spoken(describe(event)) for event in self.events]


def parse_sequence(lines: list[tuple[str, Place]]) -> Sequence:
    sequence = Sequence({}, [])
    for text, place in lines:
        if match := PARTICIPANT.fullmatch(text):
            sequence.participants[match[1]] = match[2] or match[1]
            continue
        if match := MESSAGE.fullmatch(text):
            event = Event("message" if match[2] == "->>" else "reply", match[1], match[3], match[4])
        elif match := NOTE.fullmatch(text):
            event = Event("note", match[1], match[2] or match[1], match[3])
        else:
            forms = "`participant A as Name`, `A->>B: text`, `B-->>A: text` or `Note over A: text`"
            raise place.error(f"Cannot read `{text}`. Write {forms}.")
        sequence.events.append(event)
        for name in (event.source, event.target):
            sequence.participants.setdefault(name, name)
    return sequence


def draw_sequence(sequence: Sequence, width: int) -> Drawing:
    count = len(sequence.participants)
    column = min(width / count, 240)
    names = [svg.wrap(name, column - 24) for name in sequence.participants.values()]
    name_width = max(name.width for name in names) + 12
    column = max(column, name_width + 6)
    width = math.ceil(column * count)
    x_of = {name: column * (n + 0.5) for n, name in enumerate(sequence.participants)}

    header = max(name.height for name in names) + 20
    y, events = header + GAP + 2, []
    for event in sequence.events:
        shapes, height = _draw_event(event, x_of[event.source], x_of[event.target], y, width)
        events.append(shapes)
        y += height + GAP

    lifelines = [
        svg.line([(x, header), (x, y)], "lifeline")
        + svg.box(x, header / 2 + 1, min(column - 6, name_width + 28), header, "box choice")
        + name.draw(x, header / 2 + 1)
        for x, name in zip(x_of.values(), names, strict=True)
    ]
    return Drawing(0, width, math.ceil(y), Markup("".join(lifelines + events)))


def _draw_event(event: Event, start: float, end: float, y: float, width: int) -> tuple[str, float]:
    """The shapes of an event whose top is at `y`, and their height."""
    label = svg.wrap(event.text, max(abs(end - start) - 16, NARROWEST_LABEL))

    def centre(label_width: float) -> float:
        return min(max((start + end) / 2, label_width / 2 + 2), width - label_width / 2 - 2)

    if event.kind == "note":
        note_width, height = max(label.width, abs(end - start)) + 20, label.height + 12
        x, middle = centre(note_width), y + height / 2
        outline = svg.box(x, middle, note_width, height, "box pill", radius=6)
        return outline + label.draw(x, middle, "label"), height

    text = label.draw_over_lines(centre(label.width), y + label.height / 2)
    level = y + label.height + 6
    points = [(start, level), (end, level)]
    if start == end:
        out = start + (28 if start <= width / 2 else -28)
        points = [(start, level), (out, level), (out, level + 18), (start, level + 18)]
    style = "dashed" if event.kind == "reply" else "accent"
    return text + svg.arrow(points, style), points[-1][1] - y
