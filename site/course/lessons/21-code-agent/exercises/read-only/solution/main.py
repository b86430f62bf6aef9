import sqlite3
from contextlib import closing

from py_agent import Agent, tool
from rides import DATABASE


def authorize(action, table, name, *rest):
    if action == sqlite3.SQLITE_FUNCTION:
        allowed = name in ("count", "sum")
    else:
        allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


@tool
def run_sql(sql: str) -> str:
    """Run one SQLite SELECT on the table rides (name, km)."""
    address = f"{DATABASE.as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as db:
        db.set_authorizer(authorize)
        db.set_progress_handler(lambda: True, 100_000)
        rows = db.execute(sql).fetchmany(11)
    print("Query:", sql)
    note = " More rows exist." if len(rows) > 10 else ""
    return f"{rows[:10]}{note}"


print(Agent(tools=[run_sql]).run("How far were all the rides?"))
