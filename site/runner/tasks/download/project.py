"""A program, and what a download needs to know about it."""

import re
from dataclasses import dataclass, field

from py_agent.models.discovery import START_LLAMA_CPP
from py_agent.providers import (
    CHOICE_VARIABLE,
    DEVICE,
    GEMINI,
    OPENROUTER,
    PRACTICE,
    PROVIDERS,
    Provider,
)

from ...job import Job
from ...known_frameworks import needed_for


@dataclass(frozen=True)
class Project:
    """The page has already taken the keys out."""

    title: str
    entry: str
    files: dict[str, str]
    uploads: dict[str, bytes] = field(default_factory=dict)
    provider: Provider = GEMINI
    """The one that `.env.example` is set for."""
    model: str = GEMINI.default_model
    base_url: str = ""
    sdks: tuple[str, ...] = ()
    """The SDKs that the program imports itself."""
    frameworks: tuple[str, ...] = ()
    """The packages that it needs besides those that every program gets."""
    extras: tuple[str, ...] = ()
    """The packages that the course adds, if it imports any of them."""

    @classmethod
    def from_job(cls, job: Job) -> Project:
        # The practice model needs no settings, and Gemini is the easiest first key to get.
        provider = GEMINI if job.provider == PRACTICE.id else PROVIDERS[job.provider]
        sdks = job.sdks()
        if job.provider == PRACTICE.id and sdks == ("anthropic",):
            provider = PROVIDERS["anthropic"]
        setting = job.settings[provider.id]
        extras = job.data["extras"]
        uses_extras = job.imports.intersection(extras["modules"])
        return cls(
            job.data["title"],
            job.entry,
            job.files,
            job.uploads,
            provider,
            setting.model,
            setting.base_url,
            sdks,
            tuple(name for each in needed_for(job.imports).values() for name in each.packages),
            tuple(extras["requirements"]) if uses_extras else (),
        )

    @property
    def name(self) -> str:
        """For a file or a folder, on any system."""
        return "-".join(re.findall(r"\w+", self.title.lower()))[:50].strip("-") or "agent"

    @property
    def heading(self) -> str:
        """The title as Markdown."""
        return "# " + re.sub(r"([\\`*_\[\]<>&$#])", r"\\\1", " ".join(self.title.split()))

    def env_example(self) -> str:
        provider = self.provider
        if provider is DEVICE:
            source = f"# Start the model first: {START_LLAMA_CPP}"
        elif provider.needs_key:
            source = f"# Get a key at {provider.key_url}"
        else:
            source = f"{provider.url_variable}={self.base_url}"
        lines = [
            "# Copy this file to .env and fill it in. With no key, the practice model answers.",
            f"# The providers are {', '.join(PROVIDERS)}.",
            f"{CHOICE_VARIABLE}={provider.id}",
            source,
            f"{provider.key_variable}=",
            f"{provider.model_variable}={self.model}",
        ]
        return "\n".join(lines) + "\n"

    def how_to_choose_a_model(self) -> str:
        """For the README and the notebook, after they have said where `.env` is."""
        provider = self.provider
        if provider is DEVICE:
            return (
                "It is set for the device model, which llama.cpp runs on a computer. Install "
                "[llama.cpp](https://github.com/ggml-org/llama.cpp), and leave this running in "
                f"another terminal: `{START_LLAMA_CPP}`"
            )
        if not provider.needs_key:
            return f"It is set for your server. Add `{provider.key_variable}` if that needs a key."
        return (
            f"Put your key after `{provider.key_variable}=`. "
            f"[{provider.name} issues keys here]({provider.key_url}). "
            f"Another provider's key, such as `{OPENROUTER.key_variable}`, works too."
        )
