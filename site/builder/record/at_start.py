"""A run on the author's computer loads this as Python starts, under the name `sitecustomize`."""

import builtins
import gc
import os
import site

_read_line = builtins.input


def _input(prompt: object = "", /) -> str:
    """Shows what was typed, as a terminal does."""
    line = _read_line(prompt)
    print(line)
    return line


def finish_path() -> None:
    """`PYTHONPATH` skips `.pth` files, and on Windows `mcp` needs pywin32's."""
    for folder in filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)):
        site.addsitedir(folder)


if __name__ == "sitecustomize":
    builtins.input = _input
    finish_path()
    gc.set_threshold(100_000)  # Most of a run is importing an SDK, which makes no garbage.
