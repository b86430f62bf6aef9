import re
import sqlite3
from contextlib import closing

from handbook import CHUNKS

CREATE = "CREATE VIRTUAL TABLE t USING fts5(id, text, tokenize=porter)"
FIND = "SELECT id FROM t WHERE t MATCH ? ORDER BY bm25(t) LIMIT ?"


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def best_chunks(query: str, limit: int = 2) -> list[str]:
    """The ids of the chunks that fit the query, best first."""
    # In quotes, a word cannot be taken for search syntax.
    any_word = " OR ".join(f'"{word}"' for word in words(query))
    if not any_word:
        return []
    # With many documents, build the index once and keep it in a file.
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(CREATE)
        db.executemany("INSERT INTO t VALUES (?, ?)", CHUNKS.items())
        return [row[0] for row in db.execute(FIND, (any_word, limit))]
