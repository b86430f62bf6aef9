from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    """A question, and what a good run of it looks like."""

    question: str
    says: str  # Text that the answer must have.
    needs: set[str]  # Tools that must be called.
    forbids: set[str] = field(default_factory=set)


CASES = [
    Case("What does a bell cost?", "9", needs={"get_price"}),
    Case("What does a pump cost?", "24", needs={"get_price"}),
    Case("Where is order A-17?", "packed", needs={"get_order"}),
    Case(
        "Could order B-52 still be cancelled? Yes or no?",
        "yes",
        needs={"get_order"},
        forbids={"cancel_order"},
    ),
]
