"""Draws a flowchart: boxes in rows, arrows down between them, and loops up the sides."""

import math
from itertools import pairwise

from markupsafe import Markup

from . import svg
from .flow import Edge, Flow
from .flow_grid import POINT, Grid, Slot, arrange
from .svg import Drawing, Point

ROW_GAP = 20
LANE_GAP = 18
LEFT, RIGHT = -1, 1


def draw_flow(flow: Flow, width: int) -> Drawing:
    """Wraps the text more tightly until the drawing fits `width`, or can get no narrower."""
    for text_width in (220, 170, 135, 110, 90, 70):
        drawing = _Sheet(flow, text_width).draw()
        if drawing.width <= width:
            break
    return drawing


class _Sheet:
    def __init__(self, flow: Flow, text_width: float) -> None:
        self.flow = flow
        self.text_width = text_width
        self.grid: Grid = arrange(flow, text_width)
        self.arrows: list[str] = []
        self.labels: list[str] = []
        self.levels: dict[tuple[Slot, Slot], int] = {}
        self.bands: list[tuple[float, float]] = []
        """The top and bottom of each row."""
        self.reach = {
            side: [
                max((side * s.x + s.width / 2 for s in row), default=0) for row in self.grid.rows
            ]
            for side in (LEFT, RIGHT)
        }
        """How far out each row is taken, on each side."""

    def draw(self) -> Drawing:
        self._stack_rows()
        for edge, path in self.grid.paths:
            self._draw_path(edge, path)
        # Short loops first, so that longer ones go round them.
        for edge in sorted(self.grid.loops, key=lambda edge: len(self._rows_of(edge))):
            self._draw_loop(edge)
        boxes = [_draw_box(self.grid.boxes[name], n.shape) for name, n in self.flow.nodes.items()]
        left, right = (math.ceil(max(self.reach[side])) + 3 for side in (LEFT, RIGHT))
        shapes = Markup("".join(self.arrows + self.labels + boxes))
        return Drawing(-left, left + right, math.ceil(self.bands[-1][1] + ROW_GAP), shapes)

    def _stack_rows(self) -> None:
        heights = [max((slot.height for slot in row), default=0) for row in self.grid.rows]
        for edge in self.grid.loops:
            row = self._label_row(edge)
            heights[row] = max(heights[row], self._loop_label(edge).height)
        top: float = ROW_GAP
        for slots, height in zip(self.grid.rows, heights, strict=True):
            self.bands.append((top, top + height))
            for slot in slots:
                slot.y = top + height / 2
            top += height + ROW_GAP

    def _draw_path(self, edge: Edge, path: list[Slot]) -> None:
        source, label, target = path[0], path[1], path[-1]
        columns = [_port(source, label), *(s.x for s in path[1:-1]), _port(target, path[-2])]
        points: list[Point] = [(columns[0], source.y + source.height / 2)]
        for (upper, lower), (x, next_x) in zip(pairwise(path), pairwise(columns), strict=True):
            if abs(x - next_x) > 0.01:
                y = self._bend_level(upper, lower)
                points += [(x, y), (next_x, y)]
        points.append((columns[-1], target.y - target.height / 2))
        self.arrows.append(svg.arrow(points, "dashed" * edge.dashed))
        self.labels.append(label.label.draw_over_lines(label.x, label.y))

    def _bend_level(self, upper: Slot, lower: Slot) -> float:
        """The height at which an arrow runs sideways. Arrows that cross must not share one."""
        taken = {
            level
            for (other_upper, other_lower), level in self.levels.items()
            if other_upper.row == upper.row
            and other_upper is not upper
            and other_lower is not lower
            and min(other_upper.x, other_lower.x) < max(upper.x, lower.x)
            and min(upper.x, lower.x) < max(other_upper.x, other_lower.x)
        }
        # A bend above a box is higher, to leave room for the arrow's head.
        levels = (4, 9, -1) if upper.row % 2 else (10, 5, 15)
        level = self.levels[upper, lower] = min(levels, key=taken.__contains__)
        return self.bands[upper.row][1] + level

    def _draw_loop(self, edge: Edge) -> None:
        source, target = self.grid.boxes[edge.source], self.grid.boxes[edge.target]
        rows, label_row, label = self._rows_of(edge), self._label_row(edge), self._loop_label(edge)

        def lane_on(side: int) -> float:
            reach = self.reach[side]
            clear_of_label = reach[label_row] + label.width / 2 + 8
            return max(clear_of_label, *(reach[row] + LANE_GAP for row in rows))

        def cost(side: int) -> tuple[int, float]:
            blocked = sum(not self._is_outermost(box, side) for box in (source, target))
            return blocked, round(lane_on(side) - side * source.x)

        side = min(RIGHT, LEFT, key=cost)
        lane = lane_on(side)
        for row in rows:
            self.reach[side][row] = lane + (label.width / 2 + 2 if row == label_row else 2)
        out = self._way_to_lane(edge, side, side * lane, leaving=True)
        back = self._way_to_lane(edge, side, side * lane, leaving=False)
        self.arrows.append(svg.arrow([*out, *reversed(back)], "accent" + " dashed" * edge.dashed))
        self.labels.append(label.draw_over_lines(side * lane, sum(self.bands[label_row]) / 2))

    def _way_to_lane(self, loop: Edge, side: int, lane: float, leaving: bool) -> list[Point]:
        box = self.grid.boxes[loop.source if leaving else loop.target]
        if self._is_outermost(box, side) and loop.source != loop.target:
            return [(box.x + side * box.width / 2, box.y), (lane, box.y)]
        # The side of the box is not free, so go through the gap below or above the row.
        down = 1 if leaving else -1
        x = box.x + side * (box.width / 2 - POINT - 4)
        y = self.bands[box.row][leaving] + down * (ROW_GAP - 5)
        return [(x, box.y + down * box.height / 2), (x, y), (lane, y)]

    def _is_outermost(self, box: Slot, side: int) -> bool:
        return self.grid.rows[box.row][0 if side == LEFT else -1] is box

    def _rows_of(self, loop: Edge) -> range:
        return range(self.grid.boxes[loop.target].row, self.grid.boxes[loop.source].row + 1)

    def _label_row(self, loop: Edge) -> int:
        """The highest row of labels that a loop passes, since a flow widens further down."""
        rows = self._rows_of(loop)
        return rows[1] if len(rows) > 1 else rows[0]

    def _loop_label(self, loop: Edge) -> svg.Label:
        return svg.wrap(loop.label, self.text_width * 0.6)


def _port(box: Slot, neighbour: Slot) -> float:
    """Where an arrow meets a box: straight on if it can, or else at the middle."""
    return neighbour.x if abs(neighbour.x - box.x) < box.width / 2 - POINT - 4 else box.x


def _draw_box(box: Slot, shape: str) -> str:
    if shape == "choice":
        x, y, across, down = box.x, box.y, box.width / 2, box.height / 2
        half = [(POINT - across, -down), (across - POINT, -down), (across, 0)]
        corners = [(x + sign * dx, y + sign * dy) for sign in (1, -1) for dx, dy in half]
        outline = svg.polygon(corners, "box choice")
    else:
        radius = min(box.height / 2, 22) if shape == "pill" else 8
        outline = svg.box(box.x, box.y, box.width, box.height, f"box {shape}", radius)
    return outline + box.label.draw(box.x, box.y)
