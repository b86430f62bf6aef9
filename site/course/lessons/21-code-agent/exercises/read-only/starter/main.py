import sqlite3
from contextlib import closing

from py_agent import Agent, tool
from rides import DATABASE


def authorize(action, table, name, *rest):
    return sqlite3.SQLITE_DENY


@tool
def run_sql(sql: str) -> str:
    """Run one SQLite SELECT on the table rides (name, km)."""
    address = f"{DATABASE.as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as db:
        db.set_authorizer(authorize)
        rows = db.execute(sql).fetchall()
    return str(rows)


print(Agent(tools=[run_sql]).run("How far were all the rides?"))
