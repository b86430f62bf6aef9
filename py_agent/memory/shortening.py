"""Two ways to shorten a conversation. Both cut between exchanges, and only before a run.

An exchange is a user's message and all that follows it up to the next. So a tool call is never
parted from its result, and no thinking block is lost while its step is under way.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from py_agent.memory.conversation import Conversation, Entry, to_messages

LONGEST_AFTER_OVERFLOW = 2000
_SUMMARIZE = (
    "Summarize this conversation for the assistant that will continue it. Keep names, numbers, "
    "preferences, decisions and unfinished tasks. Write only the summary.\n\n"
)


@dataclass(frozen=True)
class Trim:
    """Before each run, forget all but the latest exchanges.

    Attributes:
        keep: How many exchanges to keep. One is a user's message and all up to the next.
    """

    keep: int = 10

    def __post_init__(self) -> None:
        if not (isinstance(self.keep, int) and self.keep >= 0):
            raise ValueError(f"keep must be a whole number, 0 or more, not {self.keep!r}.")


@dataclass(frozen=True)
class Summarize:
    """Before a run, have the model replace the older exchanges with a summary.

    Attributes:
        after: How many exchanges there may be before a summary is made.
        keep: How many of the latest stay word for word.
    """

    after: int = 10
    keep: int = 4

    def __post_init__(self) -> None:
        if not (isinstance(self.keep, int) and 0 <= self.keep < self.after):
            raise ValueError("keep must be a whole number, 0 or more, and less than after.")


async def shorten(
    conversation: Conversation, memory: Trim | Summarize, ask: Callable[[str], Awaitable[str]]
) -> bool:
    """Says whether it was too long. If the model gives no summary, it is left as it was."""
    entries = conversation.entries
    roles = [entry["role"].strip().lower() for entry in entries]
    corrections = {index + 1 for index, entry in enumerate(entries) if entry.get("fault")}
    starts = [i for i, role in enumerate(roles) if role == "user" and i not in corrections]
    if len(starts) <= (memory.after if isinstance(memory, Summarize) else memory.keep):
        return False
    cut = starts[-memory.keep] if memory.keep else len(entries)
    old = entries[:cut]
    kept = [entry for entry, role in zip(old, roles, strict=False) if role == "system"]
    if isinstance(memory, Summarize):
        summary = await ask(_SUMMARIZE + _transcript(old))
        # Not a system message: that would give a tool's words the authority of the program's.
        kept += [
            {"role": "user", "content": f"A summary of our conversation so far:\n{summary}"},
            {"role": "assistant", "content": "Understood."},
        ]
    if entries[:cut] == old:  # Another run of this agent may have got there first.
        entries[:cut] = kept
    return True


def cut_last_results(entries: list[Entry]) -> None:
    """After an overflow, the results that caused it would make every later request fail too."""
    for entry in reversed(entries):
        if entry["role"] != "tool":
            break
        if len(whole := entry["content"]) > LONGEST_AFTER_OVERFLOW:
            note = (
                f"[The rest was too long for the model. The whole has {len(whole):,} characters.]"
            )
            entry |= {"content": f"{whole[:LONGEST_AFTER_OVERFLOW]}\n{note}", "full_content": whole}


def _transcript(entries: list[Entry]) -> str:
    lines = []
    for message in to_messages(entries):
        if message.text and message.role != "system":
            lines.append(f"{message.role.title()}: {message.text}")
        lines += [f"Tool call: {call.name}({call.arguments})" for call in message.tool_calls]
        lines += [f"Tool result: {result.content}" for result in message.tool_results]
    return "\n".join(lines)
