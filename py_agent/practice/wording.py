"""Matches a whole question against a pattern, so that no word of it goes unread."""

import re

_CAPITALISED = r"(?-i:[A-ZÀ-ÖØ-Þ])[\w'-]*"
NAME = rf"(?:St\. )?{_CAPITALISED}(?: (?:de |da |del |la |upon |van |von )?{_CAPITALISED})*"
_PRONOUN = "it|this|that|these|those|them|here|there|me|you|all|everything"
VALUE = rf"(?!(?:{_PRONOUN})(?![\w@-]))(?:{NAME}|[\w@.+-]*\w)"
"""A name such as `Rio de Janeiro`, or one word, id or address. Never a phrase or a pronoun."""

_WHEN_OR_HOW = (
    "now|today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
    "|spring|summer|autumn|winter|celsius|fahrenheit|kelvin|general|why|how|when"
)
THING = rf"(?!(?:{_WHEN_OR_HOW})\b){VALUE}"
"""A value that could be looked up. In "the weather in January", the last word is not one."""

LONGEST_QUESTION = 4000
"""Characters. No whole question is longer, and a pattern could be slow on a pasted document."""


def whole(pattern: str) -> re.Pattern[str]:
    """A pattern for all of a `plain` question. In it, `{name}` is a `VALUE` named `name`."""

    def group(slot: re.Match[str]) -> str:
        return f"(?P<{slot[1]}>{THING if slot[1] == 'city' else VALUE})"

    groups = re.sub(r"(?<!\\N)\{([A-Za-z_]\w*)\}", group, pattern)
    return re.compile(rf"\A(?=.{{0,{LONGEST_QUESTION}}}\Z)(?:{groups})\Z", re.IGNORECASE)


def plain(question: str) -> str:
    """The question on one line, with `what's` written out and no punctuation at its end."""
    text = " ".join(question.replace("\u2019", "'").split())
    text = re.sub("[\u201c\u201d]", '"', text)
    text = re.sub(r"(?i)\b(what|where|who)'s\b", r"\1 is", text)
    # After a digit, "!" may be a factorial.
    return text if re.search(r"\d!$", text) else text.rstrip(" .?!")


def words_in(text: str) -> set[str]:
    """Lower-case words without a plural's s. `getPrices` and `get_price` have the same two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", spaced)}
