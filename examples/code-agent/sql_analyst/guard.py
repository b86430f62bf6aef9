import sqlite3
from contextlib import closing
from pathlib import Path

MOST_ROWS = 20
MOST_BYTES = 2000  # In one value, or one row that is being sorted.
MOST_INSTRUCTIONS = 1_000_000

READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ}
FUNCTIONS = {"count", "sum", "avg", "min", "max", "round", "abs"}
FUNCTIONS |= {"coalesce", "lower", "like", "date", "strftime"}


def authorize(action: int, _: str | None, name: str | None, *rest):
    if action == sqlite3.SQLITE_FUNCTION:
        allowed = name in FUNCTIONS
    else:
        allowed = action in READING
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def query(database: Path, sql: str) -> dict:
    """Run one statement that nobody has checked."""
    address = f"{database.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as db:
        db.set_authorizer(authorize)
        db.set_progress_handler(lambda: True, MOST_INSTRUCTIONS)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MOST_BYTES)
        db.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, 20)
        cursor = db.execute(sql)
        rows = cursor.fetchmany(MOST_ROWS + 1)
        return {
            "columns": [name for name, *_ in cursor.description or []],
            "rows": rows[:MOST_ROWS],
            "more_rows": len(rows) > MOST_ROWS,
        }
