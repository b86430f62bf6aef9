"""`py-agent-site serve`: builds a course, serves it, and builds again on every edit."""

import contextlib
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path

from watchfiles import watch

from ..course.settings import load_settings, settings_file
from ..locations import INSTALLED, LIBRARY, RUNNER, WEB
from ..render.site import build_site
from ..sources import BuildError
from .preview import Preview, listen


def serve_course(course_dir: Path, host: str, port: int) -> None:
    settings_file(course_dir)  # No edit can fix a wrong folder, so that ends the command.
    # Being told to stop should clear away the built files, as Ctrl+C does.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="py-agent-site-") as out:
        preview = Preview(Path(out))
        with listen(preview, host, port) as server:
            edits = _edits(course_dir)
            next(edits)
            print("Building the site ...", flush=True)
            preview.announce(_build(course_dir, preview.folder))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                print(f"Serving at {server.address} (Ctrl+C stops it)", flush=True)
                for address in server.addresses_for_others:
                    print(f"Others on the network can open {address}", flush=True)
                for _ in edits:
                    preview.announce(_build(course_dir, preview.folder))
                    if not preview.error:
                        print("Rebuilt.", flush=True)
            finally:
                server.shutdown()


def _build(course_dir: Path, out: Path) -> str:
    """What went wrong, if anything."""
    try:
        build_site(course_dir, out)
    except BuildError as error:
        message = str(error)
    except Exception:  # A half-written template must not end the preview either.
        message = traceback.format_exc()
    else:
        return ""
    print(message, file=sys.stderr, flush=True)
    return message


def _edits(course_dir: Path) -> Iterator[None]:
    """Yields once it is watching, then after each edit, even one made while the caller was busy."""
    while True:
        folders = _folders(course_dir)
        # The first timeout shows that the watcher is running, so no later edit is missed.
        changes = watch(*folders, yield_on_timeout=True, rust_timeout=250)
        for count, changed in enumerate(changes):
            if changed or count == 0:
                yield
            if changed and folders != _folders(course_dir):
                break


def _folders(course_dir: Path) -> list[Path]:
    folders = [course_dir, *([] if INSTALLED else [WEB, RUNNER, LIBRARY])]
    with contextlib.suppress(BuildError):  # The build reports a mistake in course.toml.
        folders.append(course_dir / load_settings(course_dir).examples)
    return [folder.resolve() for folder in folders if folder.is_dir()]
