"""Diagrams written in a subset of Mermaid, drawn as SVG at build time.

The layout is our own because its aim is unusual: text that is readable on a phone, where general
layout engines would shrink a wide drawing instead.
"""

import re
from dataclasses import dataclass

from ...sources import Place
from .flow import parse_flow
from .flow_layout import draw_flow
from .sequence import draw_sequence, parse_sequence
from .svg import Drawing

PHONE_WIDTH = 340
COLUMN_WIDTH = 620


@dataclass(frozen=True)
class Diagram:
    title: str
    steps: list[str]
    """The diagram in words, for those who cannot see it."""
    narrow: Drawing
    wide: Drawing


def parse_diagram(source: str, start: Place) -> Diagram:
    title, lines = "", []
    for number, line in enumerate(source.split("\n")):
        line = line.strip()
        if caption := re.match(r"accTitle\s*:(.*)", line):
            title = caption[1].strip()
        elif line and not line.startswith("%%"):
            lines.append((line.removesuffix(";"), start.below(number)))
    kind = lines[0][0] if lines else ""
    is_flow = re.fullmatch(r"(flowchart|graph)(\s+T[DB])?", kind)
    if not is_flow and kind != "sequenceDiagram":
        raise start.error("Start a diagram with `flowchart TD` or `sequenceDiagram`.")
    if not title:
        raise start.error("This diagram needs a caption. Add a line `accTitle: What it shows`.")
    if len(lines) == 1:
        raise start.error("This diagram is empty. Add an arrow.")
    widths = (PHONE_WIDTH, COLUMN_WIDTH)
    if is_flow:
        flow = parse_flow(lines[1:])
        return Diagram(title, flow.in_words(), *(draw_flow(flow, width) for width in widths))
    sequence = parse_sequence(lines[1:])
    return Diagram(title, sequence.in_words(), *(draw_sequence(sequence, w) for w in widths))
