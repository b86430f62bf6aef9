# Check swaps this file for others like it.
QUEUE = [
    ("ada", "My order is A-17."),
    ("sam", "My order is B-52."),
    ("ada", "It came broken. Please refund it."),
]
PAID: list[str] = []
