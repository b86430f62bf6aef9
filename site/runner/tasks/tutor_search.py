"""Finds the passages of a course that best match a question. SQLite stems and ranks (BM25)."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

FILLER = """
    a about actually also always am an and another any anything are aren as at be been between but
    by can cannot could d did didn different do does doesn doing don even ever every exactly explain
    for from get gets getting give go going got had happen happens has have help here how i if in
    into is isn it its just know lesson like ll lot lots m make many me mean means much my need not
    of on or our please re really s say says should so some t take tell than that the their them
    then there these they thing things this those time to too understand up us use uses using ve
    very want was way we were what whats when where which who why will with won work works would you
    your
"""

RELATED = {
    "(never|not|n't) (end|stop|finish)|for ?ever|infinite|endless|stuck|over and over|"
    "keeps (call|runn|go|loop|repeat)": "runaway limit max_iterations never stops again",
    "cost|expensive|cheap|money|pay|price|bill|spend": "cost price dollars tokens",
    "forg[eo]t|remember": "memory remembers forgets conversation history",
    "error|crash|fail|exception|broke|bug": "error raises exception fault",
    "(un)?safe|danger|secur|risk": "eval influence confirms",
    "hallucinat|ma[dk]\\w+ (\\w+ )?up|invent": "invent invented guess confident",
    "parameter|argument": "argument schema",
    "(never|not|n't) (being )?(call|us)|ignor": "never called description",
    "too long|context|shorten": "context window trim summarize",
    "random|different (answer|result|each|every)": "temperature varies predictability",
    "rate limit|quota": "429 quota",
    "restart|persist|between (runs|sessions)": "save load",
    "at once|same time|parallel": "several parallel calls",
    "llm|chatbot|chatgpt": "single model call autonomy",
    "google|internet|online|browse": "web search wikipedia",
    "validat|verify": "pydantic check args_model",
    "(need|use|want|build) an agent": "worth ordinary",
    "how many (steps|times)|maximum": "limit max_iterations",
    "persona|character|tone": "role goal instructions",
    "invalid|malformed|bad json": "broken parse",
    "(another|new|own) tool": "second add",
    "claude": "anthropic",
    "gpt": "openai",
    "who ": "who decided",
    "model knows?": "sees",
    "function": "tool",
}
"""How learners put things, and the words that a course on agents has for them."""

RELATED_WEIGHT = 0.6
PHRASE_WEIGHT = 0.8
WEAKEST = 0.4
"""A passage that scores under this share of the best one is more noise than help."""
MOST_FROM_A_SECTION = 2
MOST_WORDS = 100


@dataclass(frozen=True)
class Passage:
    lesson: str
    heading: str
    address: str
    """From the site's top folder, such as `lessons/memory/#save-and-load`."""
    text: str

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
        """Read what `builder/passages.py` wrote."""
        return cls(Passage(**passage) for passage in json.loads(text))

    def search(self, question: str, limit: int) -> list[Passage]:
        """The best passages first. Any word may match, since a question is not a list of terms."""
        scores: dict[int, float] = {}
        for term, weight in _terms(question).items():
            # SQLite's scores are negative. A word in the heading counts for more than in the text.
            query = "SELECT rowid, -bm25(t, 1, 3, 1) FROM t WHERE t MATCH ?"
            for number, score in self._db.execute(query, [f'"{term}"']):
                worth = self._passages[number].worth
                scores[number] = scores.get(number, 0) + weight * worth * score

        found: list[Passage] = []
        sections: Counter[str] = Counter()
        floor = WEAKEST * max(scores.values(), default=0)
        for number in sorted(scores, key=lambda n: -scores[n]):
            passage = self._passages[number]
            sections[passage.address] += 1
            if scores[number] >= floor and sections[passage.address] <= MOST_FROM_A_SECTION:
                found.append(passage)
        return found[:limit]


def _terms(question: str) -> dict[str, float]:
    """Each word or phrase to look for, with its weight."""
    text = question.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    words, filler = re.findall(r"\w+", text)[:MOST_WORDS], set(FILLER.split())
    phrases = [" ".join(pair) for pair in pairwise(words) if filler.isdisjoint(pair)]
    related = [ours for said, ours in RELATED.items() if re.search(rf"(\b|(?=n't))({said})", text)]
    return (
        dict.fromkeys(phrases, PHRASE_WEIGHT)
        | dict.fromkeys(" ".join(related).split(), RELATED_WEIGHT)
        | dict.fromkeys((word for word in words if word not in filler), 1.0)
    )
