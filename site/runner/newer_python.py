"""Recognises an error that only means "this code is for a newer Python than the browser has".

`newer_python.txt` lists what that Python adds to the standard library. `scripts/newer_python.py`
writes it.
"""

import re
import sys
import traceback
from pathlib import Path
from types import ModuleType

BROWSER, NEWER = "3.14", "3.15"
ADDITIONS = frozenset(Path(__file__).with_suffix(".txt").read_text("utf-8").split())
_NEW_OPERATORS = {
    "unsupported operand type(s) for ^: 'Counter' and 'Counter'": "`^` on a Counter",
    "unsupported operand type(s) for ^=: 'Counter' and 'Counter'": "`^=` on a Counter",
    "type 'slice' is not subscriptable": "`slice[...]`",
}


def explain(error: BaseException) -> str:
    """A sentence for the learner, or nothing if the error has another cause."""
    feature = _new_syntax(error) if isinstance(error, SyntaxError) else _new_name(error)
    return feature and f"{feature} needs Python {NEWER}, and the browser has Python {BROWSER}."


def _new_syntax(error: SyntaxError) -> str:
    line = error.text or ""
    if re.match(r"\s*lazy\s+(import|from)\s", line):
        return "A `lazy` import"
    if re.search(r"unpacking cannot be used in (dict )?comprehension", error.msg):
        return "Unpacking with `*` or `**` in a comprehension"
    if re.match(r"\s*case\s", line) and line[(error.offset or 1) - 1 :].startswith("+"):
        return "A `+` before a number in a pattern"
    return ""


def _new_name(error: BaseException) -> str:
    names = []
    match error:
        case NameError():
            names = [f"builtins.{error.name}"]
        case ModuleNotFoundError():
            names = [str(error.name)]
        case ImportError():
            names = [f"{error.name}.{error.name_from}"]
        case AttributeError(obj=ModuleType() as module):
            names = [f"{module.__name__}.{error.name}"]
        case AttributeError():
            owner = error.obj if isinstance(error.obj, type) else type(error.obj)
            names = [f"{kind.__module__}.{kind.__name__}.{error.name}" for kind in owner.__mro__]
        case TypeError():
            return _NEW_OPERATORS.get(str(error)) or _new_keyword(error)
    return next((f"`{name.removeprefix('builtins.')}`" for name in names if name in ADDITIONS), "")


def _new_keyword(error: TypeError) -> str:
    found = re.match(r"([\w.]+)\(\) got an unexpected keyword argument '(\w+)'", str(error))
    if not found:
        return ""
    function, keyword = re.sub(r"\.__(init|new)__$", "", found[1]), found[2]
    if function == "_TypedDictMeta":  # The stubs do not list the keywords of a class statement.
        return f"`{keyword}=` on a TypedDict" if keyword in ("closed", "extra_items") else ""
    # The message does not name the module, and the program may have a function of the same name.
    *_, (caller, _) = traceback.walk_tb(error.__traceback__)
    known = caller.f_globals.get(function.partition(".")[0], sys.exit)
    is_standard = str(known.__module__).partition(".")[0] in sys.stdlib_module_names
    is_new = any(name.endswith(f".{function}({keyword}=)") for name in ADDITIONS)
    return f"`{function}({keyword}=...)`" if is_standard and is_new else ""
