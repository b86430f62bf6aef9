"""List what the next Python adds to the browser's: `python scripts/newer_python.py`.

The source is typeshed, the standard library's type stubs, which come with mypy and mark each
addition with its version. `site/runner/newer_python.py` reads the list.
"""

import ast
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parent.parent
LIST = ROOT / "site/runner/newer_python.txt"
STUBS = Path(str(files("mypy"))) / "typeshed/stdlib"
BROWSER, NEXT = (3, 14), (3, 15)


def additions() -> str:
    new_modules = modules_since(NEXT)
    added = set(new_modules)
    for stub in STUBS.rglob("*.pyi"):
        module = ".".join(stub.relative_to(STUBS).with_suffix("").parts).removesuffix(".__init__")
        if not module.startswith((*new_modules, "_", "typing_extensions", "tkinter")):
            body = ast.parse(stub.read_bytes()).body
            added |= set(names_in(body, module, NEXT)) - set(names_in(body, module, BROWSER))
    return "".join(f"{name}\n" for name in sorted(added) if not re.search(r"\b_", name))


def modules_since(version: tuple[int, int]) -> list[str]:
    lines = (STUBS / "VERSIONS").read_text().splitlines()
    return [line.partition(":")[0] for line in lines if ": {}.{}-".format(*version) in line]


def names_in(body: list[ast.stmt], owner: str, version: tuple[int, int]) -> Iterator[str]:
    """Each dotted name that `version` has, and each keyword, as in `json.dumps(indent=)`."""
    for node in body:
        names = []
        match node:
            case ast.If(test=test):
                system = SimpleNamespace(version_info=version, platform="emscripten")
                holds = eval(ast.unparse(test), {"sys": system})
                yield from names_in(node.body if holds else node.orelse, owner, version)
            case ast.ClassDef(name=name):
                names = [name]
                yield from names_in(node.body, f"{owner}.{name}", version)
            case ast.FunctionDef(name=name, args=args) | ast.AsyncFunctionDef(name=name, args=args):
                names = [name]
                called = owner if name in ("__init__", "__new__") else f"{owner}.{name}"
                keywords = {arg.arg for arg in [*args.args, *args.kwonlyargs]} - {"self", "cls"}
                yield from (f"{called}({keyword}=)" for keyword in keywords)
            case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
                names = [name]
            case ast.ImportFrom(names=aliases):  # A stub passes a name on with `import x as x`.
                names = [alias.name for alias in aliases if alias.name == alias.asname]
        yield from (f"{owner}.{name}" for name in names)


if __name__ == "__main__":
    LIST.write_text(additions(), encoding="utf-8")
