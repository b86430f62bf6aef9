import re

from handbook import PASSAGES


def words(text: str) -> set[str]:
    """Words of four letters or more, without a plural's s."""
    found = re.findall(r"\w{4,}", text.lower())
    return {word.removesuffix("s") for word in found}


def rank(query: str) -> list[tuple[str, str]]:
    """The source and text of each passage that fits, best first."""

    def score(passage: tuple[str, str]) -> int:
        return len(words(query) & words(passage[1]))

    fitting = filter(score, PASSAGES.items())
    return sorted(fitting, key=score, reverse=True)
