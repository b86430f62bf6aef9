from anthropic import Anthropic
from anthropic.types import Message, MessageParam
from py_agent import anthropic_settings

from definitions import TOOLS

SYSTEM = "Use a tool for every calculation, one operation at a time."

settings = anthropic_settings()
client = Anthropic(**settings.client)


def ask(messages: list[MessageParam]) -> Message:
    return client.messages.create(
        model=settings.model,
        max_tokens=4096,
        system=SYSTEM,
        tools=TOOLS,
        messages=messages,
        **settings.extra,
    )
