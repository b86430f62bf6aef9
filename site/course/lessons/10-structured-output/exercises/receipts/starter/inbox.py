# Check swaps this file for others like it.
RECEIPTS = [
    "Spoke Cafe, 2027-03-02. Tea 3.00, bun 4.50. Total 7.50",
    "Hill Kiosk. Map 6.00, [smudged]. Total 9.00",
    "Town Ferry. Adult 4.00, bicycle 1.50. Total 5.50",
]
