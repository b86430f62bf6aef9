"""Build results kept between builds, each named by a hash of what it was made from."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock

from .locations import CACHE

KEEP_UNUSED_SECONDS = 24 * 60 * 60


def digest(*sources: Path | bytes) -> str:
    """A short hash of some bytes, files and folders."""
    total = hashlib.sha256()
    for source in sources:
        if isinstance(source, bytes):
            total.update(source)
            continue
        for file in files_in(source):
            total.update(file.relative_to(source).as_posix().encode())
            total.update(file.read_bytes())
    return total.hexdigest()[:12]


def files_in(source: Path) -> Iterable[Path]:
    """The files of a folder in a fixed order, without bytecode. A file stands for itself."""
    if source.is_file():
        return [source]
    return sorted(p for p in source.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def cached(name: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills, made only once for each `key`, even by parallel builds."""
    home = CACHE / name
    home.mkdir(parents=True, exist_ok=True)
    folder = home / key
    with FileLock(CACHE / f"{name}.lock"):
        if not folder.exists():
            forget_unused(home)
            # A build that is interrupted must not leave a folder that looks finished.
            unfinished = home / "unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
        os.utime(folder)
    return folder


def cached_file(name: str, key: str, file_name: str, make: Callable[[], bytes]) -> Path:
    """`cached`, for a result that is one file."""
    return cached(name, key, lambda out: (out / file_name).write_bytes(make())) / file_name


def remembered(
    home: Path,
    inputs: object,
    compute: Callable[[], Any],
    keep: Callable[[Any], bool] | None = None,
) -> Any:
    """What `compute` gives, which is saved as JSON for these inputs unless `keep` refuses it."""
    file = home / digest(json.dumps(inputs).encode())
    if file.exists():
        file.touch()
        return json.loads(file.read_bytes())
    result = compute()
    if not keep or keep(result):
        home.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(f".{uuid4().hex}")
        unfinished.write_text(json.dumps(result), encoding="utf-8")
        unfinished.replace(file)
    return result


def forget_unused(home: Path) -> None:
    """Removes the results in `home` that no build has used for a day."""
    for entry in home.glob("*"):
        with suppress(FileNotFoundError):  # A parallel build may have just renamed or removed it.
            if time.time() - entry.stat().st_mtime > KEEP_UNUSED_SECONDS:
                remove = shutil.rmtree if entry.is_dir() else os.remove
                remove(entry)
