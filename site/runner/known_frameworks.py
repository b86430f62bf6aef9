"""The frameworks that run on the page. The builder uses this too, and passes it to the page."""

import re
from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Framework:
    modules: tuple[str, ...]
    """The imports that load it. What it depends on, such as `yaml`, comes only with it."""
    packages: tuple[str, ...]
    """What a laptop installs to get it."""
    add_ons: tuple[str, ...] = ()
    """How the names of other packages that need it start."""
    snapshot: str | None = "openai"
    """The one that starts it soonest, if it calls models. Its bytecode is what that one lacks."""

    @property
    def pattern(self) -> str:
        """A regular expression for the top-level modules that need it."""
        return "|".join([*self.modules, *(rf"{start}\w+" for start in self.add_ons)])


FRAMEWORKS = {
    "langchain": Framework(
        ("langchain", "langchain_core", "langchain_openai", "langgraph", "langsmith"),
        ("langchain", "langchain-openai", "langgraph"),
        add_ons=("langchain_", "langgraph_"),
    ),
    "mcp": Framework(("mcp", "mcp_types"), ("mcp",), snapshot=None),
    "pydantic_ai": Framework(("pydantic_ai", "pydantic_graph"), ("pydantic-ai-slim[openai]",)),
    "agents": Framework(("agents",), ("openai-agents",)),
}
FRAMEWORK_OF = {module: name for name, each in FRAMEWORKS.items() for module in each.modules}

SDK_USERS = {"openai": {"openai", "langchain_openai", "pydantic_ai"}, "anthropic": {"anthropic"}}
"""The imports with which a program uses each SDK, other than through `py_agent`."""

IN_OLDER_TUTORIALS = ("langchain", "crewai", "dapr_agents")
"""How the imports start whose failure `frameworks/older.py` can explain."""


def needed_for(modules: Collection[str]) -> dict[str, Framework]:
    """The frameworks that a program needs if it imports these top-level modules."""
    return {
        name: framework
        for name, framework in FRAMEWORKS.items()
        if any(re.fullmatch(framework.pattern, module) for module in modules)
    }
