"""Writes a site into a folder without harming any file that the builder did not write."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ..sources import BuildError

LEDGER = ".py-agent-site.json"
LEDGER_VERSION = 1

Content = bytes | Path


class Ledger(BaseModel):
    """The files that builds wrote, each with the hashes that it may have."""

    version: int
    files: dict[str, list[str]]


def write_site(files: Mapping[str, Content], out: Path) -> None:
    """Makes `out` hold `files`, and removes what earlier builds wrote and this one does not."""
    written = _read_ledger(out)
    wanted = {name: _hash(content) for name, content in files.items()}
    present = {name: _hash(out / name) for name in {*wanted, *written} if (out / name).is_file()}
    # A file that somebody edited since is theirs now.
    ours = {name for name in present if present[name] in written.get(name, [])}
    changed = [name for name in files if present.get(name) != wanted[name]]
    _refuse_clashes([name for name in changed if name not in ours], out)

    # Both hashes are noted first, so that the next build can finish one that was interrupted.
    noted = {name: [present[name]] for name in ours}
    for name in changed:
        noted.setdefault(name, []).append(wanted[name])
    _write_ledger(noted, out)
    # Pages go last, so that a visitor never gets one whose scripts are not there yet.
    for name in sorted(changed, key=lambda name: name.endswith(".html")):
        _replace(out / name, files[name], out)
    for name in ours - files.keys():
        _remove(name, out)
    _write_ledger({name: [wanted[name]] for name in files if name in noted}, out)


def _refuse_clashes(new: list[str], out: Path) -> None:
    def is_taken(path: Path) -> bool:
        return path.exists() or path.is_symlink()

    folders = {out / folder for name in new for folder in Path(name).parents}
    clashes = [out / name for name in new if is_taken(out / name)]
    clashes += [folder for folder in folders if is_taken(folder) and not folder.is_dir()]
    if clashes:
        listed = "".join(f"\n    {path}" for path in sorted(clashes)[:10])
        raise BuildError(
            "The build would overwrite files that it did not write, or that were edited since, "
            f"so nothing was changed. Move them, or choose another --out:{listed}"
        )


def _read_ledger(out: Path) -> dict[str, list[str]]:
    file = out / LEDGER
    if not file.is_file():
        return {}
    try:
        ledger = Ledger.model_validate_json(file.read_bytes())
    except ValidationError:
        ledger = None
    if not ledger or ledger.version != LEDGER_VERSION:
        raise BuildError(f"{file} is damaged, or from a newer builder. Choose another --out.")
    root = out.resolve()
    return {n: h for n, h in ledger.files.items() if (root / n).resolve().is_relative_to(root)}


def _write_ledger(files: dict[str, list[str]], out: Path) -> None:
    text = json.dumps({"version": LEDGER_VERSION, "files": files}, indent=0, sort_keys=True)
    _replace(out / LEDGER, text.encode(), out)


def _replace(file: Path, content: Content, out: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = out / f"{LEDGER}.unfinished"
    if isinstance(content, Path):
        shutil.copyfile(content, unfinished)
    else:
        unfinished.write_bytes(content)
    unfinished.replace(file)


def _remove(name: str, out: Path) -> None:
    (out / name).unlink()
    with contextlib.suppress(OSError):  # Stops at the first folder that still holds something.
        for folder in Path(name).parents[:-1]:
            (out / folder).rmdir()


def _hash(content: Content) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
