"""The agent. Its loop is `Agent._loop`, and every way of running it goes through that."""

import os
from collections.abc import AsyncGenerator, Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from py_agent import checks, drivers, prompts, react
from py_agent.caller import current_caller
from py_agent.drivers import Work
from py_agent.errors import LimitReached
from py_agent.history import History
from py_agent.hooks import Hooks
from py_agent.memory import Summarize, Trim
from py_agent.results import Event, Result
from py_agent.run import Run
from py_agent.toolbox import ask_in_terminal, to_tool
from py_agent.tooling import Tool
from py_agent.wire import Message, ToolCall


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
    react_prompt: str = react.PROMPT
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
    _history: History = field(default_factory=History, init=False)

    def _loop(self, text: str, is_async: bool = False, stream: bool = False) -> Work[Result]:
        """Ask the model, run the tools that it calls, and repeat until it answers.

        `yield from` marks each place where the loop may have to wait. A function in `drivers`
        does the waiting, by blocking or with `await`, which lets one loop serve every caller.
        """
        with Run(self, self._history, is_async, stream) as run:
            messages = yield from run.start(text)
            for _ in range(self.max_iterations):
                reply = yield from run.ask_model(messages)
                messages.append(reply)
                if reply.tool_calls:
                    results = yield from run.call_tools(reply.tool_calls)
                    messages.append(Message("tool", tool_results=results))
                elif correction := run.find_fault(reply):
                    messages.append(Message("user", correction))
                else:
                    return run.finish()
            raise LimitReached(
                "max_iterations",
                f"The agent had no answer after max_iterations={self.max_iterations} steps. "
                "Read this error's .steps to see if it was going in circles, or raise the limit.",
            )

    def run(self, text: str) -> Result:
        """Add `text` to the conversation, and work until the model answers.

        Raises:
            AgentError: The run ended with no answer. The error has the steps so far.
            SetupError: No model is chosen, or its key is missing.
        """
        return drivers.finish(self._loop(text))

    async def arun(self, text: str) -> Result:
        """`run` for async code. The async tool calls of one step run at the same time."""
        return await drivers.afinish(self._loop(text, is_async=True))

    def stream(self, text: str) -> Generator[Event]:
        """`run`, yielding each piece of text, `ToolCall` and `ToolResult`, then the `Result`."""
        return drivers.drive(self._loop(text, stream=True))

    def astream(self, text: str) -> AsyncGenerator[Event]:
        """`stream` for async code."""
        return drivers.adrive(self._loop(text, is_async=True, stream=True))

    @property
    def system_prompt(self) -> str:
        """What the model is told before the conversation."""
        return prompts.system_prompt(self)

    @property
    def chat_history(self) -> list[dict[str, Any]]:
        """The conversation, as dicts with a `role` and a `content`. Change or assign it freely."""
        return self._history.entries

    @chat_history.setter
    def chat_history(self, entries: Sequence[Mapping[str, Any]]) -> None:
        self._history = self._history.replaced(entries)

    def reset_memory(self) -> None:
        """Forget the conversation."""
        self._history = History()

    def save_memory(self, path: str | os.PathLike[str]) -> None:
        """Write the conversation as versioned JSON. A failed write leaves the old file whole."""
        from py_agent import saving

        saving.save(self._history, path)

    def load_memory(self, path: str | os.PathLike[str]) -> None:
        """Replace the conversation with a saved one.

        Raises:
            ValueError: The file is no saved conversation, or is from a newer version.
        """
        from py_agent import saving

        self._history = saving.load(path)

    def as_tool(self, name: str | None = None, description: str | None = None) -> Tool:
        """This agent as a tool for another. Each call starts an empty conversation."""

        def ask(task: str) -> Any:
            """Hand over a task.

            Args:
                task: What to do, with all that is needed to do it.
            """
            agent, caller = replace(self), current_caller.get()

            async def answer() -> Any:
                return (await agent.arun(task)).output

            return answer() if caller and caller.is_async else agent.run(task).output

        return Tool(name or self.name or "agent", description or prompts.summary(self), ask)

    def __post_init__(self) -> None:
        checks.check_agent(self)
        self.tools = [to_tool(item) for item in self.tools]

    def __repr__(self) -> str:
        return f"Agent(name={self.name!r}, model={self.model!r}, pattern={self.pattern!r})"
