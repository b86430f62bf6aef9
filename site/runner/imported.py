"""What a program imports, read from its source. The builder uses this too."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress


def packages(files: Mapping[str, str], entry: str) -> set[str]:
    """The top-level modules that a program imports, but for its own."""
    return {name.partition(".")[0] for name in names(files)} - own_modules(files, entry)


def own_modules(files: Mapping[str, str], entry: str) -> set[str]:
    """The modules and packages in a program's top folder, and beside the file that starts it."""
    beside = entry[: entry.rfind("/") + 1]
    paths = [*files, *(name.removeprefix(beside) for name in files)]
    return {path.partition("/")[0].removesuffix(".py") for path in paths}


def names(files: Mapping[str, str]) -> set[str]:
    """Each dotted name that is imported anywhere in these files."""
    return {name for tree in trees(files) for node in ast.walk(tree) for name in names_in(node)}


def names_in(node: ast.AST) -> list[str]:
    """`import a.b` and `from a import b` both give `a.b`. A relative import gives nothing."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and not node.level:
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return []


def trees(files: Mapping[str, str]) -> Iterator[ast.Module]:
    """A tree for each Python file or, if it has a syntax error, for each of its import lines."""
    for text in (text.removeprefix("\ufeff") for n, text in files.items() if n.endswith(".py")):
        if tree := _parse(text):
            yield tree
        else:
            # A line is cut where its statement goes on to the next: `from a import (` gives `a.*`.
            lines = re.findall(r"^[ \t]*((?:from|import) .*)", text, re.MULTILINE)
            yield from filter(None, (_parse(re.sub(r"[(\\].*", "*", line)) for line in lines))


def _parse(code: str) -> ast.Module | None:
    # The run itself reports each error and warning, with its file and line.
    errors = (SyntaxError, ValueError, RecursionError, MemoryError)
    with suppress(*errors), warnings.catch_warnings(action="ignore"):
        return ast.parse(code)
    return None
