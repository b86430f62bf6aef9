"""The ways in which a run can fail to start, or end with no answer."""

from py_agent.results import Step
from py_agent.usage import Usage


class SetupError(ValueError):
    """No model can be reached as things are set. The message says what to change."""


class AgentError(Exception):
    """A run ended with no answer. The message names the cause and the next step.

    Attributes:
        kind: The cause in one word, for programs.
        detail: The provider's or the model's own words, if there are any.
        steps: The steps that the run took.
        usage: What the run used.
    """

    def __init__(self, kind: str, message: str, detail: str = "") -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.detail = detail
        self.steps: list[Step] = []
        self.usage = Usage()

    def __str__(self) -> str:
        return str(self.args[1])


class LimitReached(AgentError):
    """An `AgentError` whose `kind` is `max_iterations`, `max_total_tokens` or `max_cost`."""


class BadReply(AgentError):
    """An `AgentError` whose `kind` is `truncated`, `refused`, `empty` or `invalid`."""


class ProviderError(AgentError):
    """An `AgentError` from the provider or the network.

    Its `kind` is `bad_key`, `browser_forbidden`, `no_credit`, `daily_limit`, `rate_limit`,
    `unknown_model`, `context_too_long`, `unsupported`, `bad_request`, `refused`, `server_error` or
    `unreachable`.
    """
