"""Telling a model what was wrong with its reply, and giving up on one that never gets it right."""

from collections.abc import Sequence

from py_agent.errors import BadReply
from py_agent.wire import Message

MOST_FAULTS = 3
"""How many unusable replies in a row end a run."""


def correction_for(messages: Sequence[Message]) -> Message:
    """The message that follows a reply with a fault, which is the last of `messages`."""
    reply = messages[-1]
    # Faulty replies and their corrections take turns, so every second message is a reply.
    latest = messages[::-2][:MOST_FAULTS]
    if len(latest) == MOST_FAULTS and all(message.fault for message in latest):
        raise BadReply(
            "invalid",
            f"The model sent {MOST_FAULTS} unusable replies in a row. Try a stronger model "
            f"or a clearer prompt. The fault in the last one: {reply.fault}",
            reply.text,
        )
    return Message("user", reply.fault)
