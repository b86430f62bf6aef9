# Check swaps this file for others like it.
PASSAGES = {
    "returns": "You can return an unused item within 30 days.",
    "helmets": "A helmet that was worn cannot be taken back.",
    "delivery": "Delivery takes 3 days, and is free over 50 euros.",
    "refunds": "A refund reaches your card within 5 working days.",
    "warranty": "Every frame has a warranty of 10 years.",
    "repairs": "The workshop repairs punctures while you wait.",
}
