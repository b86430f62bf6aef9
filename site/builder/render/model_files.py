"""The files of a model that a course ships, cut into parts that any static host takes."""

import hashlib
from pathlib import Path

import httpx2

from ..cache import cached, digest
from ..course.device_models import Pinned
from ..sources import BuildError

PART_BYTES = 20_000_000
"""Cloudflare Pages allows 25 MiB in a file, and GitHub 100."""


def parts_of(source: Pinned | Path) -> tuple[str, list[Path]]:
    """The SHA-256 of the whole file, and its parts in order."""
    file = _downloaded(source) if isinstance(source, Pinned) else source

    def split_into(out: Path) -> None:
        with file.open("rb") as opened:
            (out / "sha256").write_text(hashlib.file_digest(opened, "sha256").hexdigest())
            opened.seek(0)
            for number, part in enumerate(iter(lambda: opened.read(PART_BYTES), b"")):
                (out / f"{number:04}.bin").write_bytes(part)

    # `serve` builds after every edit, which is too often to read so large a file.
    status = file.stat()
    key = digest(f"{file.resolve()} {status.st_size} {status.st_mtime_ns} {PART_BYTES}".encode())
    folder = cached(f"model-parts/{digest(file.name.encode())}", key, split_into)
    return (folder / "sha256").read_text(), sorted(folder.glob("*.bin"))


def _downloaded(source: Pinned) -> Path:
    name = source.url.rpartition("/")[2]

    def fetch_into(out: Path) -> None:
        print(f"Fetching {name} ({source.size / 1e6:.0f} MB)...", flush=True)
        advice = "You can download the file yourself, and give its path in course.toml."
        received = hashlib.sha256()
        try:
            with (
                httpx2.stream("GET", source.url, follow_redirects=True, timeout=60) as response,
                (out / name).open("wb") as file,
            ):
                for chunk in response.raise_for_status().iter_bytes():
                    file.write(chunk)
                    received.update(chunk)
        except httpx2.HTTPError as error:
            cause = str(error).partition("\n")[0]
            raise BuildError(f"{source.url} could not be fetched: {cause}\n{advice}") from None
        if received.hexdigest() != source.sha256:
            raise BuildError(f"{source.url} is not the file that was expected.\n{advice}")

    return cached(f"models/{name}", source.sha256, fetch_into) / name
