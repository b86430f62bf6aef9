"""Reads a ReAct reply up to its first action or its answer. What follows an action is made up."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from py_agent.repairs import json_text


@dataclass(frozen=True)
class Action:
    kept: str
    thought: str
    name: str
    input: str


@dataclass(frozen=True)
class Answer:
    kept: str
    thought: str
    text: str


@dataclass(frozen=True)
class Unreadable:
    kept: str
    reason: str


# At the start of a line, a label may have any case, Markdown and a number: "**Action 1:**".
# Within a line, only its exact spelling counts, so that "my next action: search" is plain text.
_WORDS = "Thought|Action[ _]Input|Action|Observation|Final[ _]Answer"
_LABEL = re.compile(
    rf"^[ \t>#*_-]{{0,12}}(?i:({_WORDS}))(?: \d+)?[*_]{{0,2}} ?:(?:\*\*|__)?"
    r"|(?<=[ \t])(Action Input|Action|Observation|Final Answer):",
    re.MULTILINE,
)
_MOVES = ("Action", "Final Answer")
_FENCE = re.compile(r"\s*(`{3,})(?:[\w+#.-]*[ \t]*\r?\n)?")
_UNCLEAR_INPUT = (
    "It is not clear where the action's input ends, so the tool did not run. "
    'Write the whole input after "Action Input:" as one JSON object.'
)


@dataclass(frozen=True)
class _Section:
    label: str
    at: int
    start: int
    end: int


def parse(reply: str) -> Action | Answer | Unreadable:
    sections = _sections(reply)
    thought = ""
    for index, section in enumerate(sections):
        body = reply[section.start : section.end].strip()
        if section.label == "thought":
            thought = f"{thought}\n{body}".strip()
        elif section.label == "observation":
            reason = "You wrote an observation yourself. Only a tool can give one."
            return Unreadable(reply[: section.at].strip(), reason)
        elif section.label == "final answer":
            return _answer(reply, thought, section.start)
        elif section.label == "action":
            name = body.partition("\n")[0].strip(" \t\r*`'\".")
            following = sections[index + 1] if index + 1 < len(sections) else None
            given = following if following and following.label == "action input" else None
            if name.lower() == "final answer" and given:
                return _answer(reply, thought, given.start)
            if name.lower() not in ("", "none", "n/a", "final answer"):
                return _action(reply, thought, name, section, given)
    return Unreadable(reply.strip(), "Your reply has neither an action nor a final answer.")


def _sections(reply: str) -> list[_Section]:
    every = list(_LABEL.finditer(reply))
    # A thought may mention a label, and then go on to the real one on a line of its own.
    found: list[re.Match[str]] = [
        label
        for label, following in zip_longest(every, every[1:])
        if not (label[2] in _MOVES and following and (following[1] or "").title() in _MOVES)
    ]
    ends = [*(label.start() for label in found[1:]), len(reply)]
    sections = [
        _Section((label[1] or label[2]).lower().replace("_", " "), *label.span(), end)
        for label, end in zip(found, ends, strict=False)
    ]
    # Prompts often end in "Thought:", so text before any label is a thought.
    opening = reply[: found[0].start()] if found else ""
    return (
        [_Section("thought", 0, 0, len(opening)), *sections]
        if opening.strip("` \r\n")
        else sections
    )


def _answer(reply: str, thought: str, start: int) -> Answer | Unreadable:
    text = reply[start:].strip()
    if reply[:start].count("```") % 2:  # The whole reply is in a code fence.
        text = text.removesuffix("```").rstrip()
    if not text:
        return Unreadable(reply.strip(), "Your final answer is empty.")
    return Answer(reply.strip(), thought, text)


def _action(
    reply: str, thought: str, name: str, line: _Section, given: _Section | None
) -> Action | Unreadable:
    if given:
        text, end = _input(reply, given)
        if text is None:
            return Unreadable(reply[:end].strip(), _UNCLEAR_INPUT)
        return Action(reply[:end].strip(), thought, name.strip("[]").removesuffix("()"), text)
    end = reply.index(name, line.start) + len(name)
    if reply[end : line.end].strip(" \t\r\n*`'\"."):  # Perhaps its input, or more of it.
        return Unreadable(reply[: line.end].strip(), _UNCLEAR_INPUT)
    if together := re.fullmatch(r"([^(\[]+)[(\[](.*)[)\]]", name):  # search[Tokyo]
        return Action(reply[:end].strip(), thought, together[1].strip(), together[2].strip())
    return Action(reply[:end].strip(), thought, name.strip("[]"), "")


def _input(reply: str, given: _Section) -> tuple[str | None, int]:
    """The action's input, or None if it is unclear where that ends, and the end of what is kept."""
    fence = _FENCE.match(reply, given.start)
    rest = reply[fence.end() if fence else given.start :].lstrip()
    rest = rest[1:] if rest.startswith("`{") else rest
    start = len(reply) - len(rest)

    # JSON and code blocks show where they end, even with a label inside them.
    if rest.startswith("{") and (end := json_text.end_of_value(reply, start)):
        is_whole = json_text.is_value(reply[start:end])
        if is_whole or end <= given.end:
            closing = re.match(r"\s*```" if fence else "`?", reply[end:])
            end_kept = end + (closing.end() if closing else 0)
            # Words on the same line may be more of the input.
            has_more = re.search(r"\w", reply[end_kept : given.end].partition("\n")[0])
            return (None, given.end) if has_more else (reply[start:end], end_kept)
    if fence and (closing := re.compile(rf"(?m){fence[1]}[ \t\r]*$").search(reply, start)):
        # If more fences follow, this one may only close a block inside the input.
        after = reply[closing.end() :].partition("Observation")[0]
        is_clear = after.count(fence[1]) <= reply[: given.at].count("```") % 2
        return reply[start : closing.start()].strip() if is_clear else None, closing.end()

    text = reply[start : given.end].rstrip()
    if reply[: given.at].count("```") % 2:  # The whole reply is in a code block.
        text = text.partition("```")[0].rstrip()
    end = min(start, given.end) + len(text)
    if text.startswith("{") or json_text.is_value(text):
        return text, end
    # A second line may be more of the input, or a result that the model made up. A label may be
    # part of the input too, if it comes in the middle of a line or starts no real action.
    following = reply[given.end :]
    is_on_one_line = not _starts_a_line(reply, given.at)
    is_cut = following and not (is_on_one_line or _starts_a_line(reply, given.end))
    is_data = re.match(r"\W*action:", following) and not re.search("(?i)action.input", following)
    if "\n" in text or is_cut or is_data:
        return None, end
    return text[1:-1] if re.fullmatch(r"`[^`]*`", text) else text, end


def _starts_a_line(reply: str, position: int) -> bool:
    return position == 0 or reply[position - 1] == "\n"
