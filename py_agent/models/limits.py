"""Limits on the tokens and dollars of one run."""

from dataclasses import dataclass

from py_agent import wire
from py_agent.errors import LimitReached
from py_agent.models.connection import Connection
from py_agent.prices import price
from py_agent.usage import Usage


@dataclass(frozen=True)
class Limits:
    """How much a run may use, and what it has used."""

    max_total_tokens: int | None
    max_cost: float | None
    usage: Usage

    def check(self, connection: Connection) -> None:
        """Raise `LimitReached` unless another request may be made."""
        if self.max_total_tokens is not None:
            self._check_tokens(self.max_total_tokens)
        if self.max_cost is not None:
            self._check_cost(self.max_cost, connection)

    def _check_tokens(self, limit: int) -> None:
        if not self.usage._is_complete:
            raise LimitReached(
                "max_total_tokens",
                "The server does not count tokens, so max_total_tokens cannot be kept. "
                "Use max_iterations in its place.",
            )
        if self.usage.total_tokens >= limit:
            raise LimitReached(
                "max_total_tokens",
                f"The run has used {self.usage.total_tokens:,} tokens, and max_total_tokens="
                f"{limit}. Raise the limit, or shorten the conversation and the tool results.",
            )

    def _check_cost(self, limit: float, connection: Connection) -> None:
        provider, cost = connection.provider.id, self.usage.cost
        # OpenRouter states the cost in each reply, even for a model that no list has.
        listed = provider == "openrouter" or price(provider, connection.model, _NONE) is not None
        if cost is None or not listed:
            raise LimitReached(
                "max_cost",
                f"The cost of this run on {provider}:{connection.model} is unknown, so max_cost "
                "cannot be kept. Use max_total_tokens in its place, or upgrade genai-prices.",
            )
        if cost >= limit:
            raise LimitReached(
                "max_cost",
                f"The run has cost ${cost:.6f}, and max_cost={limit}. "
                "Raise the limit, or choose a cheaper model.",
            )


_NONE = wire.Usage()
