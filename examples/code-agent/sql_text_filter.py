import sqlite3


def looks_safe(sql: str) -> bool:
    return sql.upper().startswith(("SELECT", "WITH"))


# No model runs here, and this database exists only in memory.
db = sqlite3.connect(":memory:")
db.execute("CREATE TABLE orders (item TEXT)")
db.execute("INSERT INTO orders VALUES ('bell'), ('lock')")

for sql in [
    "DELETE FROM orders",
    "/* How many? */ SELECT count(*) FROM orders",
    "WITH x AS (SELECT 1) DELETE FROM orders",
]:
    if looks_safe(sql):
        db.execute(sql)
    print("Ran:" if looks_safe(sql) else "Refused:", sql)

print(
    "Orders left:",
    *db.execute("SELECT count(*) FROM orders").fetchone(),
)
db.close()
