"""Makes a database of made-up orders, and deletes it at the end."""

import atexit
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

SCHEMA = """
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, euros INT);
CREATE TABLE orders (
  product_id INT REFERENCES products,
  quantity INT,
  status TEXT -- 'paid' or 'refunded'
);
"""
PRODUCTS = [(1, "bell", 9), (2, "lock", 35), (3, "helmet", 60)]

folder = TemporaryDirectory()
atexit.register(folder.cleanup)
DATABASE = Path(folder.name) / "shop.db"

pick = random.Random(1).choice
statuses = ["paid"] * 9 + ["refunded"]
orders = [
    (pick([1, 2, 3]), pick([1, 2]), pick(statuses)) for _ in range(5000)
]
with closing(sqlite3.connect(DATABASE)) as db, db:
    db.executescript(SCHEMA)
    db.executemany("INSERT INTO products VALUES (?, ?, ?)", PRODUCTS)
    db.executemany("INSERT INTO orders VALUES (?, ?, ?)", orders)
