# Check swaps this file for others like it.
STOCK = {"bell": 14, "pump": 3}
PRICES = {"bell": 9, "pump": 24}
