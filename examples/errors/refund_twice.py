from py_agent import Agent, tool

payments = {}


def bank_pay(euros: int, key: str | None = None) -> str:
    """A pretend bank. It pays once for each key."""
    if key in payments:
        return f"Already paid {payments[key]} euros."
    payments[key or f"payment-{len(payments)}"] = euros
    if len(payments) == 1:  # The money went, but the reply was lost.
        raise TimeoutError("No reply from the bank.")
    return f"Paid {euros} euros."


@tool
def refund_order(order: str) -> str:
    """Refund an order in full."""
    return bank_pay(40)


agent = Agent(tools=[refund_order], verbose=True)
agent.run("Please refund order A-17.")
print(f"The bank paid out {sum(payments.values())} euros.")
