"""Makes a small database of made-up rides, if there is none yet."""

import sqlite3
from contextlib import closing
from pathlib import Path

DATABASE = Path("sample_rides.db").resolve()

if not DATABASE.exists():
    rows = [(f"ride-{n}", n % 7 + 1) for n in range(1, 201)]
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("CREATE TABLE rides (name TEXT, km INT)")
        db.executemany("INSERT INTO rides VALUES (?, ?)", rows)
