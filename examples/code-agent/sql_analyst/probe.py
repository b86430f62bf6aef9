import sqlite3

from guard import query
from shop import DATABASE

for sql in [
    "WITH x AS (SELECT 1) DELETE FROM orders",
    "SELECT 1; DROP TABLE orders",
    "ATTACH ':memory:' AS other",
    "SELECT zeroblob(1000000000)",
    "SELECT count(*) FROM orders AS a, orders AS b",
    "SELECT quantity FROM orders",
    "/* How many items? */ SELECT sum(quantity) FROM orders",
]:
    print(sql)
    try:
        print("  ", query(DATABASE, sql))
    except sqlite3.Error as error:
        print("   Refused:", error)
