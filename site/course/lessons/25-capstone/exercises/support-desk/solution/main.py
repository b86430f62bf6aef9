import sys

from py_agent import Agent, AgentError, track_usage
from tools import get_order, refund, search_handbook

BUDGET = 20_000
PASSED_ON = "Passed to a colleague."

agent = Agent(
    role="the support desk of a bicycle shop",
    instructions=[
        "Take every policy from the handbook, and cite its [source].",
        "If the handbook has no answer, say that you do not know.",
        "Refund only when the customer asks you to.",
    ],
    tools=[get_order, search_handbook, refund],
    max_iterations=5,
)


def respond(message: str, tokens_left: int) -> str:
    if tokens_left <= 0:
        return PASSED_ON
    agent.max_total_tokens = tokens_left
    try:
        return agent.run(message).output
    except AgentError as error:
        # The customer does not need the cause, but you do.
        print(f"[log] {error}", file=sys.stderr)
        return PASSED_ON


with track_usage() as usage:
    while (message := input("You: ").strip()) != "/quit":
        if message:
            left = BUDGET - usage.total_tokens
            print("Agent:", respond(message, left))
