"""`py-agent-site new DIR`: starts a course from the one in `starter/`."""

import json
import re
import shutil
from pathlib import Path

from ..cache import digest, files_in
from ..locations import STARTER
from ..sources import BuildError, composed, slugify


def new_course(folder: Path) -> None:
    """Other files may be in the folder, such as a repository's. None is replaced."""
    files = {folder / file.relative_to(STARTER): file for file in files_in(STARTER)}
    if taken := [str(file) for file in files if file.exists()]:
        raise BuildError(f"{taken[0]} is already there, so nothing was written. Use a new folder.")
    for file, source in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, file)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text(".env\n_site/\n__pycache__/\n", encoding="utf-8")

    name = composed(folder.resolve().name)
    title = " ".join(re.split(r"[-_\s]+", name)).strip() or "My course"
    # Courses on one origin keep their work apart by id, even if their names have no Latin letter.
    id = slugify(title) if re.fullmatch("[a-z0-9-]+", slugify(title)) else digest(name.encode())
    settings = (STARTER / "course.toml").read_text(encoding="utf-8")
    for key, value in {"title": title[0].upper() + title[1:], "id": id}.items():
        quoted = json.dumps(value, ensure_ascii=False)
        settings = settings.replace(f'\n{key} = "starter"', f"\n{key} = {quoted}")
    (folder / "course.toml").write_text(settings, encoding="utf-8")
