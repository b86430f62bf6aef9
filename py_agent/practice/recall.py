"""The built-in rule for memory: it quotes the user's name, if that was sent again."""

from collections.abc import Sequence

from py_agent.practice.wording import whole

_STATED = whole("(?:(?:hi|hello)[,.!]? )?my name is {name}")
_ASKED = whole("what is my name")


def recall(question: str, before: Sequence[str]) -> str | None:
    """The reply to "My name is Ada" or to "What is my name", and None for anything else."""
    if _STATED.match(question):
        return "Noted. I am the scripted practice model, and can quote that if it is sent again."
    if not _ASKED.match(question):
        return None
    if stated := [said for said in before if _STATED.match(said)]:
        return f'Earlier you said: "{stated[-1]}."'
    if before:
        return None  # One of them may give the name in other words.
    return "I am the scripted practice model, and I was sent no earlier message."
