"""The agent, and the loop that every way of running it goes through."""

import os
from collections.abc import AsyncGenerator, Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from py_agent import options, printing, streaming, typed
from py_agent.calling.approval import ask_in_terminal
from py_agent.calling.caller import Caller, current_caller
from py_agent.calling.decorator import to_tool
from py_agent.calling.tool import Delegate, Tool
from py_agent.calling.toolbox import Toolbox, results_of
from py_agent.errors import AgentError, LimitReached
from py_agent.hooks import Hooks
from py_agent.memory.conversation import Conversation
from py_agent.memory.shortening import Summarize, Trim, cut_last_results, shorten
from py_agent.models.connection import connect, require_provider
from py_agent.models.corrections import correction_for
from py_agent.models.limits import Limits
from py_agent.models.model import Model, ProviderModel, require_whole
from py_agent.react.model import ReActModel
from py_agent.react.prompt import PROMPT, fill_in
from py_agent.results import Event, Result
from py_agent.streaming import Show
from py_agent.tracking import open_blocks
from py_agent.usage import Usage
from py_agent.wire import Message, ModelSettings, Reply, Request, ToolCall


async def loop(
    messages: list[Message], model: Model, toolbox: Toolbox, show: Show, max_iterations: int
) -> Reply:
    """Ask the model, run the tools that it calls, and repeat until it answers.

    `messages` is the conversation so far, and ends with the user's new message. Each request
    sends all of it, along with the system prompt and the description of each tool. These
    messages suit any provider: for Anthropic, a "tool" message is sent as the user's.
    """
    for _ in range(max_iterations):
        reply = await model.ask(messages)
        messages.append(reply.message)
        require_whole(reply)  # Raises if the reply was cut off, refused or empty.
        await show(reply.message)

        if reply.message.tool_calls:
            calls = await toolbox.prepare(reply.message.tool_calls)
            try:
                # Each call gets its result. If a tool raises, its result is the error, as text.
                await toolbox.run(calls)
            finally:  # Even after Ctrl+C or a cancellation, a tool that ran stays in the record.
                results = Message("tool", tool_results=results_of(calls))
                messages.append(results)
            await show(results)
        elif reply.message.fault:  # Such as JSON that does not fit the `output_type`.
            messages.append(correction_for(messages))
        else:
            return reply

    raise LimitReached(
        "max_iterations",
        f"The agent had no answer after max_iterations={max_iterations} steps. "
        "Read this error's .steps to see if it was going in circles, or raise the limit.",
    )


@dataclass(kw_only=True, eq=False, repr=False)
class Agent:
    """A model, its tools and a conversation. Every argument is optional.

    Attributes:
        name: What the agent is called, in the system prompt and as another agent's tool.
        role: What it is, such as "a travel adviser".
        goal: What it works towards.
        instructions: Rules to follow: a list of strings, or one string.
        tools: Tools, plain functions, `(name, description, function)` tuples and other agents.
        model: `"PROVIDER:MODEL"` or `"PROVIDER"`. By default, the environment decides.
        base_url: Where the provider named in `model` is, in place of `<PROVIDER>_BASE_URL`.
        api_key: The key of the provider named in `model`, in place of `<PROVIDER>_API_KEY`.
        pattern: `"toolcalling"` uses the provider's API for tools. `"react"` uses plain text.
        react_prompt: The ReAct prompt. `{tools}` and `{tool_names}` in it are filled in.
        output_type: A type for Pydantic to validate the answer as. By default, text.
        max_iterations: The most steps in one run.
        max_total_tokens: The most tokens in one run.
        max_cost: The most US dollars in one run.
        max_tokens: The most tokens in one reply, thinking included.
        temperature: How much replies vary. Left out, with a warning, if the model refuses it.
        extra: More fields for the body of each request, in the provider's own format.
        timeout: Seconds to wait for the provider.
        memory: How a long conversation is shortened. By default, it is all kept.
        approve: Given each tool call that needs approval. Only `True` lets it run.
        hooks: Functions to call before and after the model and each tool.
        verbose: Whether to print each turn.
    """

    name: str = ""
    role: str = ""
    goal: str = ""
    instructions: str | Sequence[str] = ()
    tools: Sequence[Callable[..., Any] | tuple[str, str, Callable[..., Any]] | Agent] = ()
    model: str | None = None
    base_url: str | None = None
    api_key: str | None = None
    pattern: Literal["toolcalling", "react"] = "toolcalling"
    react_prompt: str = PROMPT
    output_type: Any = None
    max_iterations: int = 10
    max_total_tokens: int | None = None
    max_cost: float | None = None
    max_tokens: int | None = None
    temperature: float | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    timeout: float = 600
    memory: Trim | Summarize | None = None
    approve: Callable[[ToolCall], Any] = ask_in_terminal
    hooks: Hooks | Sequence[Hooks] = ()
    verbose: bool = False
    _conversation: Conversation = field(default_factory=Conversation, init=False)

    def run(self, text: str) -> Result:
        """Add `text` to the conversation, and work until the model answers.

        Raises:
            AgentError: The run ended with no answer. The error has the steps so far.
            SetupError: No model is chosen, or its key is missing.
        """
        # With `is_async=False`, the model and the tools block and never pause the coroutine. So
        # one `send` runs it to its end, and it needs no event loop.
        try:
            self._run(text, is_async=False).send(None)
        except StopIteration as finished:
            return cast(Result, finished.value)
        raise AssertionError("A blocking run paused.")

    async def arun(self, text: str) -> Result:
        """`run` for async code. The async tool calls of one step run at the same time."""
        return await self._run(text, is_async=True)

    def stream(self, text: str) -> Generator[Event]:
        """`run`, yielding each piece of text, `ToolCall` and `ToolResult`, then the `Result`."""
        return streaming.events_of(lambda listener: self._run(text, False, listener))

    def astream(self, text: str) -> AsyncGenerator[Event]:
        """`stream` for async code."""
        return streaming.async_events_of(lambda listener: self._run(text, True, listener))

    async def _run(self, text: str, is_async: bool, listener: Show | None = None) -> Result:
        """Give `loop` what it needs, and keep what it adds to the conversation."""
        if not isinstance(text, str):
            raise TypeError(f"An agent takes a string, not a {type(text).__name__}.")
        if not text.strip():
            raise ValueError("The message is empty. Give the agent a question or a task.")

        async def show(event: str | Message) -> None:
            if self.verbose and isinstance(event, Message):
                printing.print_message(event, is_react=self.pattern == "react")
            if listener:
                exchange.save_to(self._conversation)  # The listener may never ask for more.
                await listener(event)

        usage = Usage()
        provider, model, toolbox = self._equip(is_async, usage, show if listener else None)
        question = Message("user", text)
        exchange = self._conversation.begin(question)
        await show(question)
        try:
            if self.memory and await shorten(self._conversation, self.memory, provider.ask_aside):
                exchange = self._conversation.begin(question)
            answer = await loop(exchange.messages, model, toolbox, show, self.max_iterations)
            exchange.is_answered = True
        except AgentError as error:
            error.steps, error.usage = exchange.steps(provider.charges), usage
            if error.kind == "context_too_long":
                cut_last_results(exchange.save_to(self._conversation))
            raise
        finally:
            exchange.save_to(self._conversation)
        output = answer.output if self._is_typed else answer.message.text
        return Result(output, exchange.steps(provider.charges), usage)

    def _equip(
        self, is_async: bool, usage: Usage, show_text: Show | None
    ) -> tuple[ProviderModel, Model, Toolbox]:
        """For one run: the provider's model, that model as the loop sees it, and the tools."""
        connection = connect(self.model, base_url=self.base_url, api_key=self.api_key)
        tools, is_react = self._tools, self.pattern == "react"
        hooks = [self.hooks] if isinstance(self.hooks, Hooks) else list(self.hooks)

        # Inside another agent's tool, this run counts towards that agent's usage and limits.
        outer = current_caller.get() or Caller()
        totals, limits, approvers = (*outer.totals, usage), outer.limits, outer.approvers
        if self.max_total_tokens is not None or self.max_cost is not None:
            limits += (Limits(self.max_total_tokens, self.max_cost, usage),)
        if self.approve not in (ask_in_terminal, *approvers):
            approvers += (self.approve,)
        caller = Caller(connection.provider.id, is_async, totals, limits, approvers)

        request = Request(
            connection.model,
            messages=(),
            system=self.system_prompt,
            tools=[] if is_react else [tool._spec for tool in tools],
            settings=ModelSettings(self.temperature, self.max_tokens, extra_body=self.extra),
            provider=connection.provider.id,
        )
        provider = ProviderModel(connection, request, is_async, self.timeout, hooks, limits)
        provider.totals = (*open_blocks.get(), *totals)
        model: Model = provider
        if is_react:
            model = ReActModel(model, tools, show_text)
        else:
            provider.show_text = show_text
        if self._is_typed:
            provider.answer_fields = typed.fields_of(self.output_type)
            model = typed.TypedModel(model, self.output_type)
        return provider, model, Toolbox(tools, hooks, caller)

    @property
    def system_prompt(self) -> str:
        """What the model is told before the conversation."""
        facts = {"Your name": self.name, "Your role": self.role, "Your goal": self.goal}
        parts = ["\n".join(f"{label}: {text}" for label, text in facts.items() if text)]
        if isinstance(self.instructions, str):
            parts.append(self.instructions)
        elif self.instructions:
            parts.append("\n- ".join(["Instructions:", *self.instructions]))
        if self.pattern == "react":
            parts.append(fill_in(self.react_prompt, self._tools))
        if self._is_typed:
            parts.append(typed.prompt_for(self.output_type))
        return "\n\n".join(part for part in parts if part)

    @property
    def chat_history(self) -> list[dict[str, Any]]:
        """The conversation, as dicts with a `role` and a `content`. Change or assign it freely."""
        return self._conversation.entries

    @chat_history.setter
    def chat_history(self, entries: Sequence[Mapping[str, Any]]) -> None:
        self._conversation = self._conversation.with_entries(entries)

    def reset_memory(self) -> None:
        """Forget the conversation."""
        self._conversation = Conversation()

    def save_memory(self, path: str | os.PathLike[str]) -> None:
        """Write the conversation as versioned JSON. A failed write leaves the old file whole."""
        from py_agent.memory import saving

        saving.save(self._conversation, path)

    def load_memory(self, path: str | os.PathLike[str]) -> None:
        """Replace the conversation with a saved one.

        Raises:
            ValueError: The file is no saved conversation, or is from a newer version.
        """
        from py_agent.memory import saving

        self._conversation = saving.load(path)

    def as_tool(self, name: str | None = None, description: str | None = None) -> Tool:
        """This agent as a tool for another. Each call starts an empty conversation."""
        facts = {"Its role": self.role, "Its goal": self.goal}
        summary = [f"Give a task to {self.name or 'an agent'} and get its answer."]
        summary += [f"{label}: {text}" for label, text in facts.items() if text]
        delegate = Delegate(lambda: replace(self))
        return Tool(name or self.name or "agent", description or "\n".join(summary), delegate)

    @property
    def _tools(self) -> list[Tool]:
        # A plain function may have been appended to `tools`.
        return [item if isinstance(item, Tool) else to_tool(item) for item in self.tools]

    @property
    def _is_typed(self) -> bool:
        return self.output_type not in (None, str)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, options.checked(name, value))

    def __post_init__(self) -> None:
        require_provider(self.model, self.base_url or self.api_key)

    def __repr__(self) -> str:
        return f"Agent(name={self.name!r}, model={self.model!r}, pattern={self.pattern!r})"
