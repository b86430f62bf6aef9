"""A conversation in a file."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from py_agent.memory.conversation import Conversation
from py_agent.wire import Opaque

FORMAT = "py_agent conversation"
VERSION = 1


def save(conversation: Conversation, path: str | os.PathLike[str]) -> None:
    conversation.messages()  # One that could not be loaded must not replace one that can.
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "messages": conversation.entries,
        "provider_data": [asdict(opaque) for opaque in conversation.opaque],
    }
    data = json.dumps(saved, indent=2, ensure_ascii=False).encode(errors="backslashreplace")
    target = Path(path).expanduser().resolve()
    old = None
    with suppress(FileNotFoundError, ValueError, RecursionError):
        old = json.loads(target.read_bytes())
    _refuse_newer(old, target)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data + b"\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def load(path: str | os.PathLike[str]) -> Conversation:
    source = Path(path).expanduser()
    advice = "Choose a file that save_memory wrote."
    try:
        saved = json.loads(source.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{source} is not valid JSON ({error}). {advice}") from None
    _refuse_newer(saved, source)
    if _version(saved) != VERSION:
        raise ValueError(f"{source} is not a saved conversation. {advice}")
    try:
        opaque = [Opaque(**fields) for fields in saved.get("provider_data", [])]
        return Conversation(opaque=opaque).with_entries(saved["messages"])
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"The conversation in {source} is damaged: {error}") from None


def _version(saved: Any) -> int:
    is_ours = isinstance(saved, dict) and saved.get("format") == FORMAT
    return saved["version"] if is_ours and isinstance(saved.get("version"), int) else 0


def _refuse_newer(saved: Any, path: Path) -> None:
    if _version(saved) > VERSION:
        raise ValueError(
            f"{path} is from a newer py_agent (format {_version(saved)}; this one has {VERSION}). "
            "Upgrade py_agent, or use another file."
        )
