# Check swaps this file for others like it.
QUESTIONS = [
    "Has order A-17 been refunded?",
    "Tell me when order B-52 has been refunded.",
    "Has order C-80 been refunded?",
]
REFUNDS = {
    "A-17": "Paid on Monday.",
    "B-52": "Not yet. Check again.",
    "C-80": "Paid this morning.",
}
