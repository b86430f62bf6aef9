"""Asking a model: one reply, after retries where they can help, or one clear error."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from py_agent import wire
from py_agent.errors import BadReply
from py_agent.failures import Failure, diagnose
from py_agent.hooks import Hooks, call_hook
from py_agent.models import retries, transport
from py_agent.models.connection import Connection
from py_agent.models.limits import Limits
from py_agent.repairs import markup
from py_agent.usage import Charge, Usage
from py_agent.wire import Message, Reply, Request

# Anthropic wants a reply that could take over ten minutes to be streamed.
LONG_REPLY = 21_000
SHORTEST_ASIDE = 4096
# Fields of `extra` that are about the agent's tools or the form of its answer.
_NOT_FOR_ASIDES = ("tools", "tool_choice", "parallel_tool_calls", "response_format")


class Model(Protocol):
    """All that the loop needs. ReAct and typed answers are models that wrap another."""

    async def ask(self, messages: Sequence[Message]) -> Reply: ...


@dataclass
class ProviderModel:
    """A model at a provider, for the length of one run."""

    connection: Connection
    request: Request
    """All of a request but its messages."""
    is_async: bool
    timeout: float
    hooks: Sequence[Hooks]
    limits: Sequence[Limits]
    totals: Sequence[Usage] = ()
    """Each one that its requests count towards."""
    show_text: Callable[[str], Awaitable[None]] | None = None
    """If it is set, replies are streamed, and it gets each piece of their text."""
    answer_fields: frozenset[str] = frozenset()
    """JSON with just these fields is an answer, even if it looks like a tool call."""
    charges: list[Charge] = field(default_factory=list)
    """One for each reply."""

    async def ask(self, messages: Sequence[Message]) -> Reply:
        request = replace(self.request, messages=tuple(messages), stream=bool(self.show_text))
        for limits in self.limits:
            limits.check(self.connection)
        for hooks in self.hooks:
            if hooks.before_model:
                await call_hook(hooks.before_model, self.is_async, request.messages)

        shown = markup.ShownText(request, self.show_text) if self.show_text else None
        reply = await self._send_until_answered(request, shown)
        self.charges.append(Charge(request.provider, request.model, reply.usage))
        for total in self.totals:
            total._charges.append(self.charges[-1])
        if markup.SIGNS.search(reply.message.text):
            reply = markup.read(reply, request, self.answer_fields)
        if shown:
            await shown.finish(reply.message)

        for hooks in self.hooks:
            if hooks.after_model:
                await call_hook(hooks.after_model, self.is_async, reply)
        return reply

    async def ask_aside(self, question: str) -> str:
        """Ask one question outside the conversation, with no system prompt and no tools."""
        settings = self.request.settings
        extra = {
            name: {k: v for k, v in value.items() if k != "format"}
            if name in ("text", "output_config")
            else value
            for name, value in settings.extra_body.items()
            if name not in _NOT_FOR_ASIDES
        }
        # A low limit is meant to keep answers short, and would cut a summary off.
        limit = settings.max_tokens if (settings.max_tokens or 0) >= SHORTEST_ASIDE else None
        settings = replace(settings, max_tokens=limit, extra_body=extra)
        request = replace(self.request, system="", tools=(), settings=settings)
        model = replace(self, request=request, show_text=None, charges=[])
        reply = await model.ask([Message("user", question)])
        require_whole(reply)
        return reply.message.text

    async def _send_until_answered(self, request: Request, shown: markup.ShownText | None) -> Reply:
        if self.connection.format == "messages" and (request.settings.max_tokens or 0) > LONG_REPLY:
            request = replace(request, stream=True)
        attempt = 0
        while isinstance(outcome := await self._send(request, shown), Failure):
            if shown and not shown.start_again():  # A retry would show the text twice.
                outcome = replace(outcome, retry=False)
            await retries.wait_or_raise(self.connection, outcome, attempt, self.is_async)
            attempt += 1
        return outcome

    async def _send(self, request: Request, shown: markup.ShownText | None) -> Reply | Failure:
        connection = self.connection
        reader = wire.StreamReader(connection.format, request)

        async def receive(chunk: bytes) -> None:
            for delta in reader.feed(chunk):
                if shown and delta.kind == "text":
                    await shown.add(delta.text)

        body = wire.write_request(connection.format, request)
        if failure := await transport.post(connection, body, self.timeout, receive, self.is_async):
            return failure
        reply = reader.finish()
        if reply.error:
            return diagnose(request.provider, 200, {}, reply.error, request.model)
        if reply.stop == "error":
            message = f"{connection.provider.name} sent no usable reply. {reply.detail}"
            advice = "Try again, and check the base URL."
            return Failure("server_error", message, advice, reply.detail, retry=True)
        return reply


def require_whole(reply: Reply) -> None:
    """Raise `BadReply` for a reply that must not be taken as an answer, nor its tools run."""
    if reply.stop == "truncated":
        raise BadReply(
            "truncated",
            "The model's reply was cut off by a limit on tokens. Raise max_tokens (thinking "
            "counts too), shorten the conversation, or ask for a shorter answer.",
            reply.detail,
        )
    if reply.stop == "refused":
        why = reply.detail or "Rephrase the request."
        refusal = f"The model or its provider refused to answer. {why}"
        raise BadReply("refused", refusal, reply.detail)
    message = reply.message
    if not (message.tool_calls or message.text.strip()):
        raise BadReply("empty", "The model's reply was empty. Run it again, or try another model.")
