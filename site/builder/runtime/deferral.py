"""Makes the SDKs' packages import their re-exports on first use.

`import anthropic` loads 3,800 modules, nearly all of them types for parts of the API that a
program never calls, and all would be in the snapshot that each visitor downloads. Only
`__init__.py` files are changed, and every name in them still works.
"""

import ast
from pathlib import Path


def deferring(init: Path) -> bytes:
    """The source of an `__init__.py`, with each import that it does not itself use put off."""
    source = init.read_bytes()
    if "_vendor" in init.parts:
        return source  # These must fail as they are imported, if their own dependency is missing.
    tree = ast.parse(source)
    if any(isinstance(n, ast.FunctionDef) and n.name == "__getattr__" for n in ast.walk(tree)):
        return source  # It already does this itself.

    submodules = {p.stem for p in init.parent.iterdir() if p.is_dir() or p.suffix == ".py"}
    submodules -= {"__init__", "__pycache__"}
    # Importing a submodule binds its name, which would hide a deferred name that is the same.
    needed = _names_used(tree) | submodules
    deferred: dict[str, tuple[str, str]] = {}
    body = []
    for statement in tree.body:
        exports = _exports(statement, init)
        if exports and not needed & exports.keys():
            deferred |= exports
        elif isinstance(statement, ast.Delete) and _names_in(statement) <= deferred.keys():
            for name in _names_in(statement):
                del deferred[name]
        else:
            body.append(statement)
    # It goes first, so that the lines that remain can already reach what is deferred.
    start = max((i + 1 for i, s in enumerate(body) if _is_preamble(s)), default=0)
    defer = "__import__('py_agent_runner.packages.deferred').packages.deferred.defer"
    body[start:start] = ast.parse(f"{defer}(globals(), {deferred}, {sorted(submodules)})").body
    return ast.unparse(ast.Module(body, [])).encode()


def _exports(statement: ast.stmt, file: Path) -> dict[str, tuple[str, str]]:
    """Each name that a relative import binds, with its module and the name that it has there."""
    if not isinstance(statement, ast.ImportFrom) or not statement.level:
        return {}
    module = "." * statement.level + (statement.module or "")
    if statement.names[0].name != "*":
        return {alias.asname or alias.name: (module, alias.name) for alias in statement.names}

    # The names behind a star are known only if its package does nothing but re-export.
    init = file.parents[statement.level - 1].joinpath(*module.split("."), "__init__.py")
    inside = [_exports(s, init) for s in ast.parse(init.read_bytes()).body] if init.exists() else []
    names = [name for exports in inside for name in exports if not name.startswith("_")]
    return {name: (module, name) for name in names} if all(inside) else {}


def _names_used(tree: ast.Module) -> set[str]:
    used = _names_in(*(s for s in tree.body if not isinstance(s, ast.Delete)))
    if "locals" in used:  # It looks names up by the strings in its `__all__`.
        used |= {str(n.value) for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    return used


def _names_in(*statements: ast.stmt) -> set[str]:
    return {n.id for s in statements for n in ast.walk(s) if isinstance(n, ast.Name)}


def _is_preamble(statement: ast.stmt) -> bool:
    """A docstring or a `__future__` import, which Python wants at the top."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
