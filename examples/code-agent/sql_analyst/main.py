from py_agent import Agent, tool

from guard import query
from shop import DATABASE, SCHEMA


@tool
def run_sql(sql: str) -> dict:
    """Run one SQLite SELECT. It gives few rows, so total in SQL."""
    return query(DATABASE, sql)


agent = Agent(
    instructions=[
        f"Answer by querying this database: {SCHEMA}",
        "If a query fails, read the error and mend the query.",
    ],
    tools=[run_sql],
    max_iterations=6,
    verbose=True,
)
agent.run("Which product brought in the most money?")
