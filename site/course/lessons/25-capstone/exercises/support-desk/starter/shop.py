# Check swaps this file for others like it.
CUSTOMER = "ada@example.com"  # Who is signed in.
ORDERS = {
    "A-17": {"owner": CUSTOMER, "paid": 9, "status": "on its way"},
    "B-52": {"owner": "bo@example.com", "paid": 450, "status": "sent"},
    "C-80": {"owner": CUSTOMER, "paid": 60, "status": "delivered"},
}
REFUNDS = []


def pay_back(order: str, euros: int) -> None:
    REFUNDS.append((order, euros))


def refunded(order: str) -> int:
    """The euros that have been paid back for an order so far."""
    return sum(euros for each, euros in REFUNDS if each == order)


def ask_staff(order: str, euros: int) -> bool:
    print(f"[staff] Refund {euros} euros for order {order}?")
    print(f"[staff] Refunded before: {refunded(order)} euros.")
    reply = input("[staff] Allow it? [y/N] ")
    return reply.strip().lower() in ("y", "yes")
