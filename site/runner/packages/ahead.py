"""Without JSPI an import cannot wait for its pack, so what a job may need is fetched beforehand."""

import re
import sys

from py_agent.providers import PROVIDERS

from ..job import Job
from ..known_frameworks import needed_for
from . import imports

_REQUESTS = ("requests", "urllib3", "charset_normalizer")
_ANTHROPIC = ("anthropic", "opentelemetry")

PACKS_FOR = {
    "openai": ("openai",),
    "anthropic": _ANTHROPIC,
    "py_agent": ("openai",),
    "micropip": ("micropip", "openai", *_ANTHROPIC, *_REQUESTS, "tzdata"),  # It may need any.
    "opentelemetry": ("opentelemetry",),
    "zoneinfo": ("tzdata",),
    "tzdata": ("tzdata",),
    **dict.fromkeys(_REQUESTS, _REQUESTS),
}
"""The packs that are fetched only for a program that has this word in it."""

_FOR_FRAMEWORKS = ("frameworks", "openai", "opentelemetry", *_REQUESTS)


async def fetch_common() -> None:
    """What any job may need, with the files of the SDK that this snapshot holds."""
    optional = {pack for packs in PACKS_FOR.values() for pack in packs}
    common = {p for p in imports.missing_packs - optional if not p.startswith("framework")}
    await imports.fetch(*common, *(sys.modules.keys() & {"openai", "anthropic"}))


async def fetch_for(job: Job) -> None:
    words = set(re.findall(r"\w+", " ".join([*job.files.values(), str(job.data)])))
    if PROVIDERS[job.provider].formats[0] == "messages":
        words.add("anthropic")
    if job.kind not in ("program", "debug"):
        words.add("py_agent")
    packs = [pack for word in words for pack in PACKS_FOR.get(word, ())]
    for framework in needed_for(job.imports):
        packs += [f"framework_{framework}", *_FOR_FRAMEWORKS]
    await imports.fetch(*packs)
