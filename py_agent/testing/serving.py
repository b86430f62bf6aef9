"""The practice model on loopback, for any client in any language."""

from pathlib import Path
from typing import TYPE_CHECKING

from py_agent.practice import PracticeModel
from py_agent.practice.script_file import load_script

if TYPE_CHECKING:
    from py_agent.practice.server import Server


def serve(script: str | Path | None = None, *, port: int = 0, cors: bool = False) -> Server:
    """Start the practice model on 127.0.0.1. Use the result in a `with`, and read its `url`.

    Args:
        script: A practice script in TOML. Without one, the model has only its built-in rules.
        port: The port to listen on. 0 picks a free one.
        cors: Let web pages call it, with no headers but `authorization` and `content-type`.
    """
    from py_agent.practice.server import Server  # Slow to import.

    return Server(PracticeModel(load_script(Path(script)) if script else ()), port=port, cors=cors)
