"""Finds and starts a Chromium for the tests and benchmarks. Run as a module, it installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import BrowserContext, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

CLASSROOM = "classroom.test"
"""A name for this machine that is not `localhost`, so that its pages are no secure context."""

# Any host but this machine fails to resolve, so no test can reach a real provider by mistake.
LOOPBACK_ONLY = (
    f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
)


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch_chromium(playwright, *args):
    """With no browser on PATH, Playwright uses the one that it downloaded."""
    # The headless shell is the same engine with no window to set up, which saves a third of a test.
    program = shutil.which("chromium-headless-shell") or chromium_on_path()
    return playwright.chromium.launch(executable_path=program, args=[LOOPBACK_ONLY, *args])


def launch_with_profile(playwright: Playwright, folder: Path) -> BrowserContext:
    """Other contexts are like private windows, and keep their storage in memory."""
    program = shutil.which("chromium-headless-shell") or chromium_on_path()
    launch = playwright.chromium.launch_persistent_context
    return launch(folder, executable_path=program, args=[LOOPBACK_ONLY])


def launch_with_back_forward_cache(playwright):
    """Playwright turns that cache off, and the headless shell has none."""
    return playwright.chromium.launch(
        executable_path=chromium_on_path(),
        args=[LOOPBACK_ONLY],
        ignore_default_args=["--disable-back-forward-cache"],
    )


def install_chromium():
    if chromium_on_path():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        print("Installing Debian's Chromium ...", flush=True)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", "chromium"], env=quiet)
    download = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if not chromium_on_path() and subprocess.call(download):
        sys.exit("No browser could be installed. Put Chromium or Chrome on PATH and try again.")


if __name__ == "__main__":
    install_chromium()
