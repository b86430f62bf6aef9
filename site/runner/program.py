"""Runs the learner's files as `python file.py` would, with top-level `await` allowed."""

import ast
import inspect
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

FOLDER = Path("/home/learner")


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        if isinstance(content, str):
            content = content.removeprefix("\ufeff").encode(errors="replace")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


async def run_file(path: Path) -> Any:
    """Run a file as `__main__`. Returns the value of its final expression, if it ends with one."""
    main = ModuleType("__main__")
    main.__file__ = str(path)
    sys.modules["__main__"] = main
    sys.argv = [path.name]
    sys.path[:] = [str(path.parent), *filter(None, sys.path)]

    def compiled(source: Any, mode: str, flags: int = 0) -> Any:
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        return compile(source, str(path), mode, flags, dont_inherit=True)

    tree = compiled(path.read_bytes(), "exec", ast.PyCF_ONLY_AST)
    ends_in_value = tree.body and isinstance(tree.body[-1], ast.Expr)
    ending = [compiled(ast.Expression(tree.body.pop().value), "eval")] if ends_in_value else []

    value = None
    for code in [compiled(tree, "exec"), *ending]:
        value = eval(code, vars(main))
        if code.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value
