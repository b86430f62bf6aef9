# Check swaps this file for others like it.
TRIALS = 2
CASES = [
    {
        "question": "Is the bell in stock?",
        "says": "14",
        "needs": {"count_stock"},
        "forbids": {"reserve"},
    },
    {
        "question": "Is the pump in stock?",
        "says": "3",
        "needs": {"count_stock"},
        "forbids": {"reserve"},
    },
]
