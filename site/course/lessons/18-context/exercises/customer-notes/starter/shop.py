# Check swaps this file for others like it.
VISITS = [
    ("ada", "I live in Lisbon."),
    ("grace", "Where do I live?"),
    ("ada", "I have moved to Porto."),
    ("ada", "Where do I live?"),
]
