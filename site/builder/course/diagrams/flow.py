"""Reads a flowchart."""

import re
from dataclasses import dataclass

from ...sources import Place
from .svg import spoken

MAX_NODES = 100

NODE = re.compile(
    r"""\s*(?P<id>\w+)(?:
        \(\[(?P<pill>"[^"]*"|.+?)\]\)
      | \[(?P<step>"[^"]*"|[^\]]+)\]
      | \{(?P<choice>"[^"]*"|[^}]+)\}
    )?\s*""",
    re.VERBOSE,
)
ARROW = re.compile(r"(?P<line>-->|-\.->)\s*(?:\|(?P<label>[^|]*)\|)?")


@dataclass(frozen=True)
class Node:
    text: str
    shape: str


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    label: str
    dashed: bool


@dataclass(frozen=True)
class Flow:
    nodes: dict[str, Node]
    edges: list[Edge]

    def in_words(self) -> list[str]:
        def name(node: str) -> str:
            return f"\u201c{spoken(self.nodes[node].text)}\u201d"

        steps = [
            f"From {name(edge.source)} to {name(edge.target)}"
            + (f": {spoken(edge.label)}" if edge.label else "")
            for edge in self.edges
        ]
        joined = {end for edge in self.edges for end in (edge.source, edge.target)}
        return steps + [name(node) for node in self.nodes if node not in joined]


def parse_flow(lines: list[tuple[str, Place]]) -> Flow:
    flow = Flow({}, [])
    for text, place in lines:
        if not _read_line(text, flow):
            raise place.error(f"Cannot read `{text}`. Write it like `a[Step] -->|label| b[Step]`.")
        if len(flow.nodes) > MAX_NODES:
            raise place.error(f"A flowchart can have {MAX_NODES} boxes. Split this one.")
    return flow


def _read_line(text: str, flow: Flow) -> bool:
    position, source, arrow = 0, "", None
    while node := NODE.match(text, position):
        name, shape = node["id"], str(node.lastgroup)
        if shape == "id":
            flow.nodes.setdefault(name, Node(name, "step"))
        else:
            flow.nodes[name] = Node(_unquote(node[shape]), shape)
        if arrow:
            label = _unquote(arrow["label"] or "")
            flow.edges.append(Edge(source, name, label, dashed=arrow["line"] != "-->"))
        if not (arrow := ARROW.match(text, node.end())):
            return node.end() == len(text)
        position, source = arrow.end(), name
    return False


def _unquote(text: str) -> str:
    return re.sub(r'^"(.*)"$', r"\1", text.strip())
