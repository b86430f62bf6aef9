"""Finds the passages of a course that best match a question. SQLite stems and ranks (BM25)."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

FILLER = """
    a about actually also always am an and another any anything are aren as at be been between but
    by can cannot could d did didn different do does doesn doing don even ever every exactly
    exercise explain for from get gets getting give go going got had happen happens has have help
    here how i if in into is isn it its just know lesson like ll lot lots m make many me mean means
    much my need not of on or our please re really s say says should so some t take tell than that
    the their them then there these they thing things this those time to too understand up us use
    uses using ve very want was way we were what whats when where which who why will with won work
    works would you your
"""

PHRASE_WEIGHT = 0.8
WEAKEST = 0.4
"""A passage that scores under this share of the best one is more noise than help."""
MOST_FROM_A_SECTION = 2
MOST_WORDS = 100

# SQLite's scores are negative. A word in the heading counts for more than one in the text.
# `highlight` puts the character 1 on each side of a match in the text.
QUERY = "SELECT rowid, -bm25(t, 1, 3, 1), highlight(t, 2, char(1), char(1)) FROM t WHERE t MATCH ?"


@dataclass(frozen=True)
class Passage:
    lesson: str
    heading: str
    address: str
    """From the site's top folder, such as `lessons/memory/#save-and-load`."""
    text: str
    matched: tuple[str, ...] = ()
    """The words of `text` that a search matched, as they are written there."""

    @property
    def worth(self) -> float:
        """BM25 favours short texts, but a few words explain little. Nor does a task explain."""
        is_task = self.heading.startswith("Exercise")
        return min(1.0, 0.2 + len(self.text) / 200) * (0.6 if is_task else 1)


class Index:
    def __init__(self, passages: Iterable[Passage]) -> None:
        self._passages = list(passages)
        self._db = sqlite3.connect(":memory:")
        self._db.execute(
            "CREATE VIRTUAL TABLE t USING fts5(lesson, heading, text, tokenize=porter)"
        )
        rows = [(n, p.lesson, p.heading, p.text) for n, p in enumerate(self._passages)]
        self._db.executemany("INSERT INTO t(rowid, lesson, heading, text) VALUES (?,?,?,?)", rows)

    @classmethod
    def from_json(cls, text: str) -> Index:
        """Read what `builder/render/passages.py` wrote."""
        return cls(Passage(**passage) for passage in json.loads(text))

    def search(self, question: str, limit: int) -> list[Passage]:
        """The best passages first. Any word may match, since a question is not a list of terms."""
        scores: dict[int, float] = {}
        matched: dict[int, list[str]] = {}
        for term, weight in _terms(question).items():
            for number, score, marked in self._db.execute(QUERY, [f'"{term}"']):
                worth = self._passages[number].worth
                scores[number] = scores.get(number, 0) + weight * worth * score
                matched.setdefault(number, []).extend(marked.split("\x01")[1::2])

        found: list[Passage] = []
        sections: Counter[str] = Counter()
        floor = WEAKEST * max(scores.values(), default=0)
        for number in sorted(scores, key=lambda n: -scores[n]):
            passage = self._passages[number]
            sections[passage.address] += 1
            if scores[number] >= floor and sections[passage.address] <= MOST_FROM_A_SECTION:
                found.append(replace(passage, matched=tuple(dict.fromkeys(matched[number]))))
        return found[:limit]


def _terms(question: str) -> dict[str, float]:
    """Each word or phrase to look for, with its weight."""
    words, filler = re.findall(r"\w+", question.lower())[:MOST_WORDS], set(FILLER.split())
    phrases = [" ".join(pair) for pair in pairwise(words) if filler.isdisjoint(pair)]
    meaningful = [word for word in words if word not in filler]
    return dict.fromkeys(phrases, PHRASE_WEIGHT) | dict.fromkeys(meaningful, 1.0)
