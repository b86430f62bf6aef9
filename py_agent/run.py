"""One run of an agent: the verbs of its loop, and what they keep track of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from py_agent import checks, drivers, memory, model, output, react
from py_agent.budget import Budget, open_budgets
from py_agent.caller import Caller
from py_agent.connection import connect
from py_agent.drivers import Work
from py_agent.errors import AgentError, BadReply
from py_agent.history import History
from py_agent.hooks import Hooks
from py_agent.results import Result, Step
from py_agent.toolbox import Toolbox, to_tool
from py_agent.usage import Charge, Usage
from py_agent.wire import Message, ModelSettings, Reply, Request, ToolCall, ToolResult

if TYPE_CHECKING:
    from py_agent.agent import Agent

MOST_FAULTS = 3
"""How many unusable replies in a row end a run."""


class Run:
    """A context manager: however the run ends, the conversation is left usable."""

    def __init__(self, agent: Agent, history: History, is_async: bool, stream: bool) -> None:
        checks.check_agent(agent)  # Again, since its attributes can be changed.
        self._agent, self._history = agent, history
        self._connection = connect(agent.model, base_url=agent.base_url, api_key=agent.api_key)
        self._is_react = agent.pattern == "react"
        self._tools = [to_tool(item) for item in agent.tools]
        self._hooks = [agent.hooks] if isinstance(agent.hooks, Hooks) else list(agent.hooks)
        self._budget = Budget(agent.max_total_tokens, agent.max_cost)
        self._budgets = (*open_budgets.get(), self._budget)
        caller = Caller(self._connection.provider.id, is_async, self._budgets)
        self._toolbox = Toolbox(self._tools, self._hooks, agent.approve, caller)
        self._request = Request(
            self._connection.model,
            messages=(),
            system=agent.system_prompt,
            tools=[] if self._is_react else [tool._spec for tool in self._tools],
            settings=ModelSettings(agent.temperature, agent.max_tokens, extra_body=agent.extra),
            # ReAct's text is shown only once it is parsed, since part of it may be made up.
            stream=stream and not self._is_react,
            provider=caller.provider,
        )
        self._sent: list[Message] = []  # The conversation as the model sees it.
        self._kept: list[Message] = []  # What this run adds to the history: all but its faults.
        self._steps: list[Step] = []
        self._correction = ""
        self._faults = 0
        self._output: Any = None

    def start(self, text: str) -> Work[list[Message]]:
        """The conversation so far, shortened if the agent asks for that, and then `text`."""
        if not isinstance(text, str):
            raise TypeError(f"An agent takes a string, not a {type(text).__name__}.")
        if not text.strip():
            raise ValueError("The message is empty. Give the agent a question or a task.")
        self._show("User", text)
        messages = self._history.messages()
        if self._agent.memory:
            yield from memory.shorten(self._history.entries, self._agent.memory, self._ask_aside)
            messages = self._history.messages()
        self._kept.append(Message("user", text))
        return [*messages, *self._kept]

    def ask_model(self, messages: Sequence[Message]) -> Work[Message]:
        new = messages[len(self._sent) :]
        self._sent += map(react.write, new) if self._is_react else new
        reply, usage = yield from self._ask(replace(self._request, messages=tuple(self._sent)))
        message = sent = reply.message
        if self._is_react:
            message, sent, self._correction = react.read(message, self._tools)
        self._steps.append(Step(message.text, message.thought, message.tool_calls, (), usage))
        model.require_whole(reply)
        self._sent.append(sent)
        self._kept.append(message)
        self._show("Thought", message.thought)
        if not self._is_react:
            self._show("Model", message.text if message.tool_calls else "")
        elif not message.tool_calls and not self._correction:
            yield message.text
        return message

    def call_tools(self, calls: Sequence[ToolCall]) -> Work[tuple[ToolResult, ...]]:
        self._faults = 0
        for call in calls:
            self._show(f"Tool call [{call.id}]", f"{call.name}({call.arguments})")
        try:
            results = yield from self._toolbox.run(calls)
        except BaseException:
            if self._toolbox.has_started:  # The model must know, or it would do the same again.
                self._keep(self._toolbox.results())
            raise
        self._keep(results)
        for result in results:
            self._show(f"Tool result [{result.call_id}]", result.content or "(empty)")
            yield result
        return results

    def find_fault(self, reply: Message) -> str:
        """What to tell the model if this reply cannot be the answer."""
        correction, self._output = self._correction, reply.text
        if not correction and self._agent.output_type not in (None, str):
            try:
                self._output = output.parse(self._agent.output_type, reply.text)
            except ValueError as error:
                correction = str(error)
        if correction:
            self._kept.pop()
            self._faults += 1
            self._show("Unusable reply", reply.text)
            if self._faults == MOST_FAULTS:
                raise BadReply(
                    "invalid",
                    f"The model sent {MOST_FAULTS} unusable replies in a row. Try a stronger model "
                    f"or a clearer prompt. The fault in the last one: {correction}",
                    reply.text,
                )
            self._show("Correction", correction)
        return correction

    def finish(self) -> Result:
        self._show("Answer", self._steps[-1].text)
        return Result(self._output, self._steps, self._budget.usage)

    def __enter__(self) -> Run:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, AgentError):
            error.steps, error.usage = self._steps, self._budget.usage
            if error.kind in ("context_too_long", "bad_request"):
                return  # What this run added may be the cause, and would then spoil every run.
        while error and self._kept and self._kept[-1].role != "tool":
            self._kept.pop()
        self._history.extend(self._kept)

    def _ask(self, request: Request) -> Work[tuple[Reply, Usage]]:
        for budget in self._budgets:
            budget.check(self._connection)
        for hooks in self._hooks:
            if hooks.before_model:
                yield from drivers.call(hooks.before_model, request.messages)
        reply = yield from model.ask(self._connection, request, self._agent.timeout)
        charge = Charge(request.provider, request.model, reply.usage)
        for budget in self._budgets:
            budget.spend(charge)
        for hooks in self._hooks:
            if hooks.after_model:
                yield from drivers.call(hooks.after_model, reply)
        return reply, Usage([charge])

    def _ask_aside(self, text: str) -> Work[str]:
        """Ask one question outside the conversation, with no tools."""
        messages = [Message("user", text)]
        aside = Request(self._request.model, messages, provider=self._request.provider)
        reply, _ = yield from self._ask(aside)
        model.require_whole(reply)
        return reply.message.text

    def _keep(self, results: tuple[ToolResult, ...]) -> None:
        self._steps[-1] = replace(self._steps[-1], tool_results=results)
        self._kept.append(Message("tool", tool_results=results))

    def _show(self, label: str, text: str) -> None:
        if self._agent.verbose and text:
            print(f"{label}: {text}", flush=True)
