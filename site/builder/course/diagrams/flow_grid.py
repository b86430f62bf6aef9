"""Puts a flowchart's boxes in rows, from top to bottom.

Even rows hold the boxes, and odd rows the labels of the arrows between them. An arrow has a slot
in each row that it crosses, so nothing else is put in its way. Loops are left for later.
"""

import math
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean

from .flow import Edge, Flow
from .svg import Label, wrap

GAP = 18
POINT = 14
"""How far the pointed ends of a decision stick out."""


@dataclass(eq=False)
class Slot:
    row: int
    label: Label
    width: float
    height: float
    x: float = 0
    y: float = 0
    above: list[Slot] = field(default_factory=list)
    below: list[Slot] = field(default_factory=list)


@dataclass(frozen=True)
class Grid:
    rows: list[list[Slot]]
    boxes: dict[str, Slot]
    paths: list[tuple[Edge, list[Slot]]]
    """Each downward arrow with the slots that it passes through, its two boxes included."""
    loops: list[Edge]


def arrange(flow: Flow, text_width: float) -> Grid:
    loops = _loops(flow)
    downward = [edge for edge in flow.edges if edge not in loops]
    row_of = _rows(flow, downward)
    boxes = {}
    for name, node in flow.nodes.items():
        label = wrap(node.text, text_width)
        padding = {"step": 24, "pill": 32, "choice": 16 + 2 * POINT}[node.shape]
        boxes[name] = Slot(row_of[name], label, max(72, label.width + padding), label.height + 20)

    paths = []
    for edge in downward:
        path = [boxes[edge.source]]
        for row in range(path[0].row + 1, row_of[edge.target]):
            label = wrap(edge.label if len(path) == 1 else "", text_width * 0.8)
            path.append(Slot(row, label, label.width, label.height))
        path.append(boxes[edge.target])
        for upper, lower in pairwise(path):
            upper.below.append(lower)
            lower.above.append(upper)
        paths.append((edge, path))

    rows: list[list[Slot]] = [[] for _ in range(max(row_of.values()) + 1)]
    for slot in [*(slot for _, path in paths for slot in path[1:-1]), *boxes.values()]:
        rows[slot.row].append(slot)
    _spread(rows)
    for _, path in paths:
        _straighten(path[1:-1], rows)
    return Grid(rows, boxes, paths, loops)


def _loops(flow: Flow) -> list[Edge]:
    """The arrows that lead back to a box on the way from the start."""
    loops: list[Edge] = []
    seen: set[str] = set()

    def visit(name: str, trail: set[str]) -> None:
        if name in seen:
            return
        seen.add(name)
        for edge in (edge for edge in flow.edges if edge.source == name):
            if edge.target in trail:
                loops.append(edge)
            else:
                visit(edge.target, trail | {edge.target})

    for name in flow.nodes:
        visit(name, {name})
    return loops


def _rows(flow: Flow, downward: list[Edge]) -> dict[str, int]:
    sources = {name: [e.source for e in downward if e.target == name] for name in flow.nodes}
    rows: dict[str, int] = {}
    for name in TopologicalSorter(sources).static_order():
        rows[name] = max((rows[source] + 2 for source in sources[name]), default=0)
    return rows


def _spread(rows: list[list[Slot]]) -> None:
    """Orders each row and moves its slots towards those that they are joined to."""
    for downward in (True, False) * 4 + (True,):
        for row in rows if downward else reversed(rows):
            wishes = {s: _middle(s.above if downward else s.below, s.x) for s in row}
            row.sort(key=wishes.__getitem__)
            _pack(row, [wishes[slot] for slot in row])
    for labels in rows[1::2]:
        _pack(labels, [_label_position(slot) for slot in labels])


def _straighten(slots: list[Slot], rows: list[list[Slot]]) -> None:
    """Lines up the slots of a long arrow, if their rows have room."""
    others = [(slot, other) for slot in slots for other in rows[slot.row] if other is not slot]
    for x in [slot.x for slot in slots]:
        if all(
            math.copysign(1, slot.x - other.x) * (x - other.x)
            > (slot.width + other.width + GAP) / 2
            for slot, other in others
        ):
            for slot in slots:
                slot.x = x
            return


def _label_position(slot: Slot) -> float:
    """Over the branch where arrows part, and under the source where they meet."""
    source, target = slot.above[0], slot.below[0]
    return target.x if len(source.below) > 1 else source.x


def _middle(slots: list[Slot], otherwise: float) -> float:
    return fmean(slot.x for slot in slots) if slots else otherwise


def _pack(row: list[Slot], wishes: list[float]) -> None:
    """Puts slots as near their wishes as they can be, in order and without overlapping."""
    offsets = [0.0, *accumulate((a.width + b.width) / 2 + GAP for a, b in pairwise(row))]
    # Neighbours that would overlap become a group, which moves to the mean of their wishes.
    groups: list[list[float]] = []
    for wish, offset in zip(wishes, offsets, strict=False):
        groups.append([wish - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    starts = [fmean(group) for group in groups for _ in group]
    for slot, start, offset in zip(row, starts, offsets, strict=False):
        slot.x = start + offset
