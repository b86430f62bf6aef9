# Stands in for the shop's database, and checks nothing.
def add(kind: str, days: int) -> str:
    return f"Booked: {kind} bike, {days} days."
