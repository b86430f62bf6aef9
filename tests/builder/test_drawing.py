"""Diagrams, the accent colour and highlighted code."""

from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from py_agent_site.course.diagrams import PHONE_WIDTH, parse_diagram
from py_agent_site.render.accent import DARK_SURFACE, accent_pair, contrast
from py_agent_site.render.highlight import highlight
from py_agent_site.sources import Place

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
labels = st.lists(st.sampled_from(["run", "the", "tool", "conversation", "a<b"]), max_size=5).map(
    " ".join
)
links = st.lists(
    st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"), labels), min_size=1, max_size=8
)


def diagram(kind, *lines):
    return parse_diagram("\n".join([kind, "accTitle: Title", *lines]), Place(Path("lesson.md")))


def shapes(drawing, tag):
    return ElementTree.fromstring(f"<svg>{drawing.shapes}</svg>").findall(tag)


def rectangles(drawing):
    for shape in shapes(drawing, "rect"):
        x, y, width, height = (float(shape.get(key)) for key in ("x", "y", "width", "height"))
        yield x, y, x + width, y + height


def assert_tidy(drawing):
    for left, top, right, bottom in rectangles(drawing):
        assert drawing.left - 1 <= left and right <= drawing.left + drawing.width + 1
        assert top >= 0 and bottom <= drawing.height
    for a, b in combinations(rectangles(drawing), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_the_agent_loop_fits_a_phone_and_reads_aloud():
    loop = diagram(
        "flowchart TD",
        "ask([Question]) --> model[Send the whole conversation to the model] --> wants{Tool call?}",
        "wants -->|yes| tool[Run each tool that it asked for]",
        "tool -.->|tool result| model",
        'wants -->|no| answer(["Answer [final]"])',
    )
    assert loop.narrow.width <= PHONE_WIDTH
    assert loop.steps[-1] == "From “Tool call?” to “Answer [final]”: no"
    assert [path.get("class") for path in shapes(loop.narrow, "path")][-1] == "arrow accent dashed"


def test_a_sequence_of_four_fits_a_phone_and_reads_aloud():
    sequence = diagram(
        "sequenceDiagram",
        "participant C as Your program",
        "You->>C: a question",
        "C->>Model: the conversation and the tools",
        "Note over C,Tool: runs<br>it",
    )
    assert sequence.narrow.width <= PHONE_WIDTH
    assert sequence.steps[0] == "You to Your program: a question"
    assert sequence.steps[-1] == "Your program and Tool: runs it"


@quick
@given(links)
def test_any_flow_has_every_arrow_and_nothing_overlaps(edges):
    flow = diagram("flowchart TD", *(f"{a}[{text} {a}] -->|{text}| {b}" for a, b, text in edges))
    for drawing in (flow.narrow, flow.wide):
        assert len(shapes(drawing, "path")) == len(edges)
        assert_tidy(drawing)


@quick
@given(links)
def test_any_sequence_has_every_arrow_and_nothing_overlaps(messages):
    sequence = diagram("sequenceDiagram", *(f"{a}->>{b}: {text}" for a, b, text in messages))
    for drawing in (sequence.narrow, sequence.wide):
        assert len(shapes(drawing, "polygon")) == len(messages)
        assert_tidy(drawing)


@quick
@given(st.binary(min_size=3, max_size=3))
def test_any_accent_is_made_readable_in_both_themes(colour):
    light, dark = accent_pair(f"#{colour.hex()}")
    assert contrast(light, "#ffffff") >= 4.5
    assert contrast(dark, DARK_SURFACE) >= 4.5


@quick
@given(st.text("ab <&\"'#(\n\té", max_size=40), st.sampled_from(["python", "json", "unknown"]))
def test_highlighting_keeps_the_text_line_for_line(text, language):
    def plain(html):
        return "".join(ElementTree.fromstring(html).itertext())

    assert [plain(line) for line in highlight(text + "\n", language)] == [
        line + "\n" for line in text.split("\n")
    ]
