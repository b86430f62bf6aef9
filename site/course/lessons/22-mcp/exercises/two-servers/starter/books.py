# Check swaps this file for others like it.
COPIES = {"Dune": 0, "Emma": 2}
PRICES = {"Dune": 11, "Emma": 7}
ORDERS: list[str] = []
