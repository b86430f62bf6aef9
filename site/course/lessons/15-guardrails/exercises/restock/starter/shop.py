# Check swaps this file for others like it.
BUDGET = 500
PRICES = {"bell": 5, "pump": 15, "helmet": 30}
BOUGHT = []


def buy(item: str, quantity: int) -> None:
    BOUGHT.append((item, quantity))


def spent() -> int:
    return sum(PRICES[item] * quantity for item, quantity in BOUGHT)


def ask_manager(item: str, quantity: int) -> bool:
    cost = PRICES[item] * quantity
    reply = input(f"Buy {quantity} x {item} for {cost} euros? [y/N] ")
    return reply.strip().lower() in ("y", "yes")
