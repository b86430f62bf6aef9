"""Counting tokens and dollars."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from py_agent import wire
from py_agent.prices import price


@dataclass(frozen=True)
class Charge:
    """One request. Each is priced alone, since a long input can cost more for each token."""

    provider: str
    model: str
    tokens: wire.Usage | None

    @cached_property
    def cost(self) -> float | None:
        return price(self.provider, self.model, self.tokens)


class Usage:
    """The tokens and cost of some model requests. Print it for a summary."""

    def __init__(self, charges: Iterable[Charge] = ()) -> None:
        self._charges = list(charges)

    @property
    def requests(self) -> int:
        """How many replies came from a model."""
        return len(self._charges)

    @property
    def input_tokens(self) -> int:
        """Tokens sent. The whole conversation is sent, and counted, at every step."""
        return sum(charge.tokens.input_tokens for charge in self._charges if charge.tokens)

    @property
    def output_tokens(self) -> int:
        """Tokens that the model wrote, thinking included."""
        return sum(charge.tokens.output_tokens for charge in self._charges if charge.tokens)

    @property
    def total_tokens(self) -> int:
        """Input and output together."""
        return self.input_tokens + self.output_tokens

    @property
    def cost(self) -> float | None:
        """US dollars, or None if any request's price is unknown."""
        costs = [charge.cost for charge in self._charges if charge.cost is not None]
        return sum(costs, 0.0) if len(costs) == self.requests else None

    @property
    def _is_complete(self) -> bool:
        return all(charge.tokens for charge in self._charges)

    def __str__(self) -> str:
        requests = f"{self.requests} request{'' if self.requests == 1 else 's'}"
        tokens = (
            f"{self.total_tokens:,} tokens ({self.input_tokens:,} in, {self.output_tokens:,} out)"
        )
        cost = "cost unknown" if self.cost is None else f"${self.cost:.6f}"
        return f"{requests}, {tokens if self._is_complete else 'tokens unknown'}, {cost}"

    def __repr__(self) -> str:
        return (
            f"Usage(requests={self.requests}, input_tokens={self.input_tokens}, "
            f"output_tokens={self.output_tokens})"
        )
