"""Runs the outside programs that a build needs."""

import functools
import shutil
import subprocess
from pathlib import Path

from uv import find_uv_bin

from .sources import BuildError

OLDEST_NODE = 26
"""A snapshot can wait for the page only if the Node.js that made it had JSPI."""


def run_command(purpose: str, *command: str | Path) -> str:
    """Run a program and return what it printed. `purpose` completes "Could not ..."."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BuildError(f"Could not {purpose}:\n{(done.stdout + done.stderr).strip()[-4000:]}")
    return done.stdout


def install_packages(what: str, folder: Path, *options: str | Path) -> None:
    """Has uv put packages in a folder. They are copies, so that a change spares uv's own cache."""
    print(f"Fetching {what}...", flush=True)
    install = (find_uv_bin(), "pip", "install", "--target", folder, "--link-mode", "copy")
    run_command(f"fetch {what}", *install, *options)


def run_node(purpose: str, *arguments: str | Path) -> str:
    return run_command(purpose, node_program(), *arguments)


@functools.cache
def node_program() -> str:
    needed = f"Building a site needs Node.js {OLDEST_NODE} or later, from https://nodejs.org."
    if not (node := shutil.which("node")):
        raise BuildError(f"{needed} There is no `node` on the PATH.")
    version = run_command("ask Node.js for its version", node, "--version").strip()
    if int(version.removeprefix("v").partition(".")[0]) < OLDEST_NODE:
        raise BuildError(f"{needed} The one on the PATH is {version}.")
    return node
