"""What the page asks for, and the environment that a program finds because of it."""

import base64
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from py_agent.providers import CHOICE_VARIABLE, PRACTICE, PROVIDERS

from . import imported
from .known_frameworks import SDK_USERS


@dataclass(frozen=True)
class Setting:
    """What Settings holds for one provider. The key itself never enters the sandbox."""

    model: str
    base_url: str
    placeholder: str


NO_KEYS = {id: Setting(each.default_model, each.base_url, "none") for id, each in PROVIDERS.items()}
"""The settings of a learner who has saved nothing."""


@dataclass(frozen=True)
class Job:
    kind: str
    provider: str = PRACTICE.id
    settings: dict[str, Setting] = field(default_factory=NO_KEYS.copy)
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
            provider=sent.get("provider", PRACTICE.id),
            settings=NO_KEYS | {id: Setting(**s) for id, s in sent.get("settings", {}).items()},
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
        env = {CHOICE_VARIABLE: self.provider}
        for id, setting in self.settings.items():
            provider = PROVIDERS[id]
            url = "" if provider.needs_key else setting.base_url
            env |= provider.variables(url=url, model=setting.model)
            env |= dict.fromkeys(provider.key_variables, setting.placeholder)

        # A plain `OpenAI()` or `Anthropic()` goes to the chosen provider, if that speaks its
        # format. Programs that use neither SDK themselves can still name any provider.
        if self.provider != PRACTICE.id:
            chosen = self.settings[self.provider]
            for sdk in PROVIDERS[self.provider].served_sdks(self.sdks()):
                env |= PROVIDERS[sdk].variables(url=chosen.base_url)
                env[PROVIDERS[sdk].model_variable] = chosen.model  # Even if that leaves none.
        return {name: value for name, value in env.items() if value}

    def sdks(self) -> tuple[str, ...]:
        """The SDKs that the program uses itself or through a framework, not through `py_agent`."""
        return tuple(sdk for sdk, modules in SDK_USERS.items() if modules & self.imports)

    @cached_property
    def imports(self) -> set[str]:
        return imported.packages(self.files, self.entry)
