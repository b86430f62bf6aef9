"""Takes reasoning and tool calls out of a reply's text, whether it is whole or still arriving."""

import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace

from py_agent.repairs import reasoning, written_calls
from py_agent.wire import Message, Reply, Request

SIGNS = re.compile(r"[<{\[◁]|^[ \t]*(```|[\w.]+\()", re.MULTILINE)
"""Most replies have none of these, and need no closer look."""

_ENOUGH_TO_TELL = 40
_CALL_OPENING = re.compile(
    r"""(```\w*\s*)?\[?\s*\{\s*["'](name|type|id|action|function\w*|tool\w*)["']|\[\w+\(|```tool"""
)


def read(reply: Reply, request: Request, answer_fields: Collection[str]) -> Reply:
    message = reply.message
    thought, text = reasoning.split(message.text, _reasoning_tags(request))
    if text == message.text and "</think>" in text and not _is_named("</think>", request):
        thought, text = reasoning.split_at_lone_closing(text)
    if text != message.text:
        thought = "\n\n".join(filter(None, [message.thought, thought]))
        message = replace(message, text=text, thought=thought)
    if request.tools and reply.stop == "end":
        message = written_calls.read(message, request, answer_fields)
    is_call = reply.stop == "end" and message.tool_calls
    return replace(reply, message=message, stop="tool_calls" if is_call else reply.stop)


def _reasoning_tags(request: Request) -> dict[str, str]:
    unasked = {tag: end for tag, end in reasoning.WORDS.items() if not _is_named(tag, request)}
    return reasoning.TOKENS | unasked


def _is_named(tag: str, request: Request) -> bool:
    """A tag that the prompt names is one that the program may want in its answer."""
    prompts = [request.system, *(m.text for m in request.messages if m.role != "assistant")]
    return any(tag in prompt for prompt in prompts)


class ShownText:
    """Passes on the text of a streamed reply, but holds back a start that may be markup."""

    def __init__(self, request: Request, show: Callable[[str], Awaitable[None]]) -> None:
        self._request, self._show = request, show
        self._held = ""
        self._closing = ""
        """The tag that will end the reasoning that is arriving, if any is."""
        self._had_reasoning = self._is_call = self._is_flowing = False

    async def add(self, piece: str) -> None:
        if not self._is_flowing:
            piece = self._released(piece)
            self._is_flowing = bool(piece)
        if piece:
            await self._show(piece)

    async def finish(self, message: Message) -> None:
        """Shows what was held back, or all of it if the server did not stream."""
        if not self._is_flowing and message.text and not message.fault:
            await self._show(message.text)

    def start_again(self) -> bool:
        """Forgets a reply that broke off. Says False if part of it has been shown."""
        self._held = self._closing = ""
        self._had_reasoning = self._is_call = False
        return not self._is_flowing

    def _released(self, piece: str) -> str:
        if self._is_call:
            return ""
        self._held += piece
        if self._closing:
            _, closed, rest = self._held.partition(self._closing)
            self._held = rest if closed else self._held[-len(self._closing) :]
            if not closed:
                return ""
            self._closing, self._had_reasoning = "", True
        start = self._held.lstrip()
        if not start or (start[0] in "<{[◁`" and len(start) < _ENOUGH_TO_TELL):
            return ""
        tags = _reasoning_tags(self._request) if start[0] in "<[◁" else {}
        if opening := reasoning.opening_at(start, 0, tags):
            self._held, self._closing = "", tags[opening]
            return self._released(start.removeprefix(opening))
        may_be_call = written_calls.MARK.match(start) or _CALL_OPENING.match(start)
        if start.startswith("<|") or (self._request.tools and may_be_call):
            self._is_call = True
            return ""
        return start if self._had_reasoning else self._held
