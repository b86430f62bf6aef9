"""What the page asks for, and the environment that a program finds because of it."""

import base64
import json
import re
from dataclasses import dataclass, field
from typing import Any

from py_agent.providers import FORMAT_OF_SDK, PRACTICE, PROVIDERS


@dataclass(frozen=True)
class Setting:
    """What Settings holds for one provider. The key itself never enters the sandbox."""

    model: str
    base_url: str
    placeholder: str


@dataclass(frozen=True)
class Job:
    kind: str
    provider: str
    settings: dict[str, Setting]
    files: dict[str, str] = field(default_factory=dict)
    entry: str = ""
    inputs: list[str] = field(default_factory=list)
    data: Any = None
    """Whatever else a module in `tasks` needs."""
    uploads: dict[str, bytes] = field(default_factory=dict)
    """Data files, by name."""

    @classmethod
    def from_json(cls, text: str) -> Job:
        sent = json.loads(text)
        return cls(
            kind=sent["kind"],
            provider=sent["provider"],
            settings={id: Setting(**setting) for id, setting in sent["settings"].items()},
            files=sent.get("files", {}),
            entry=sent.get("entry", ""),
            inputs=sent.get("inputs", []),
            data=sent.get("data"),
            uploads={name: base64.b64decode(b) for name, b in sent.get("uploads", {}).items()},
        )

    def provider_at(self, url: str) -> str | None:
        """The provider that serves this address, trying the chosen one first."""
        for id in (self.provider, *self.settings):
            if url.startswith(self.settings[id].base_url.rstrip("/") + "/"):
                return id
        return None

    def environment(self) -> dict[str, str]:
        """The variables that someone with these settings would have on a laptop."""
        env = {"PY_AGENT_PROVIDER": self.provider}
        for id, setting in self.settings.items():
            env[f"{id.upper()}_API_KEY"] = setting.placeholder
            env[f"{id.upper()}_MODEL"] = setting.model
            if not PROVIDERS[id].needs_key:
                env[f"{id.upper()}_BASE_URL"] = setting.base_url
        env["GOOGLE_API_KEY"] = env["GEMINI_API_KEY"]

        # A plain `OpenAI()` or `Anthropic()` goes to the chosen provider, if that speaks its
        # format. Programs that use neither SDK themselves can still name any provider.
        formats = () if self.provider == PRACTICE.id else PROVIDERS[self.provider].formats
        chosen = self.settings[self.provider]
        for sdk in (sdk for sdk in self.sdks() if FORMAT_OF_SDK[sdk] in formats):
            url = chosen.base_url.removesuffix("/v1") if sdk == "anthropic" else chosen.base_url
            env |= {f"{sdk.upper()}_BASE_URL": url, f"{sdk.upper()}_MODEL": chosen.model}
        return {name: value for name, value in env.items() if value}

    def sdks(self) -> tuple[str, ...]:
        """Those that the program uses itself or through a framework, and not through `py_agent`."""
        users = {"openai": "(openai|langchain_openai|pydantic_ai)", "anthropic": "anthropic"}
        return tuple(sdk for sdk, modules in users.items() if self.imports(modules))

    def own_modules(self) -> set[str]:
        return {name.partition("/")[0].removesuffix(".py") for name in self.files}

    def imports(self, module: str) -> bool:
        statement = re.compile(rf"^[ \t]*(from +|import +([\w.]+ *, *)*){module}\b", re.MULTILINE)
        return any(statement.search(text) for text in self.files.values())
