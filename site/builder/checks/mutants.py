"""Breaks Python source in small ways, one change at a time. Each broken copy is a mutant.

mutmut skips decorated functions and type annotations, which is where tools and typed answers are.
Cosmic Ray changes operators and numbers, but no statement, argument or string.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

type Span = tuple[int, int]
"""The start and the end of a piece of the source, in bytes, as `ast` counts its columns."""
type Edit = tuple[Span, str]
type Function = ast.FunctionDef | ast.AsyncFunctionDef

OTHER_OPERATORS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.Lt: ("<=", ">="),
    ast.LtE: ("<", ">"),
    ast.Gt: (">=", "<="),
    ast.GtE: (">", "<"),
    ast.Is: ("is not",),
    ast.IsNot: ("is",),
    ast.In: ("not in",),
    ast.NotIn: ("in",),
    ast.Add: ("-",),
    ast.Sub: ("+",),
    ast.Mult: ("/",),
    ast.Div: ("*",),
    ast.FloorDiv: ("/",),
    ast.Mod: ("//",),
    ast.Pow: ("*",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
}
WORDING = re.compile(r"^$|\s|\w[.!?]$")
OPPOSITES = {"any": "all", "all": "any", "min": "max", "max": "min"}
REMOVABLE = (
    *(ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete, ast.Assert),
    *(ast.Raise, ast.Break, ast.Continue),
)


@dataclass(frozen=True)
class Mutant:
    line: int
    """Where the change starts, from 1."""
    before: str
    """That line, without its indentation."""
    after: str
    """What the changed lines became, as one line."""
    source: str


def mutants_of(source: str) -> list[Mutant]:
    """In the order of the lines. Each compiles, and no two are the same program."""
    code = _Code(source)
    tree = ast.parse(code.bytes.decode())
    seen, mutants = {ast.dump(tree)}, []
    for edit in sorted(_edits_below(tree, code, None)):
        mutant = code.mutant(edit)
        if (program := _program_in(mutant.source)) and program not in seen:
            seen.add(program)
            mutants.append(mutant)
    return mutants


def _program_in(source: str) -> str | None:
    """The same text for sources that differ only in layout, or None if it does not compile."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            compile(tree, "mutant", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return ast.dump(tree)
    except SyntaxError:
        return None


class _Code:
    """The source as text. Editing that, and not the tree, keeps its lines and its comments."""

    def __init__(self, source: str) -> None:
        self.bytes = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff")).encode()
        self._line_starts = [0, *(match.end() for match in re.finditer(b"\n", self.bytes))]

    def span(self, node: ast.expr | ast.stmt | ast.keyword | ast.excepthandler) -> Span:
        assert node.end_lineno and node.end_col_offset is not None
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.expr) -> str:
        return self.bytes[slice(*self.span(node))].decode()

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets if an operator beside it would take it apart."""
        text = self.text(node)
        is_bare_tuple = isinstance(node, ast.Tuple) and self.span(node)[0] in {
            self.span(item)[0] for item in node.elts
        }
        is_loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr)
        return f"({text})" if is_bare_tuple or is_loose else text

    def find(self, pattern: bytes, start: int, end: int) -> Span | None:
        """The first match outside a comment, in a gap between two nodes."""
        matches = re.compile(rb"#.*|(%b)" % pattern).finditer(self.bytes, start, end)
        return next((match.span() for match in matches if match[1]), None)

    def mutant(self, edit: Edit) -> Mutant:
        (start, end), new = edit
        head, tail = self.bytes[:start].decode(), self.bytes[end:].decode()
        left, right = head.rpartition("\n")[2], tail.partition("\n")[0]
        before = left + self.bytes[start:].decode().partition("\n")[0]
        after = re.sub(r"\s*\n\s*", " ", left + new + right)
        return Mutant(head.count("\n") + 1, before.strip(), after.strip(), head + new + tail)


def _edits_below(node: ast.AST, code: _Code, function: Function | None) -> Iterator[Edit]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        function = node
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "type_params", "format_spec"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if not isinstance(child, ast.AST) or _is_wording(child, node):
                continue
            yield from _statement_edits(child, code, function)
            yield from _branch_edits(child, code)
            yield from _operator_edits(child, code)
            yield from _value_edits(child, code, function)
            yield from _omissions(child, code)
            if isinstance(node, ast.ClassDef) and isinstance(child, ast.AnnAssign):
                yield from _field_edits(child.annotation, code)
            yield from _edits_below(child, code, function)


def _is_wording(node: ast.AST, parent: ast.AST) -> bool:
    """Docstrings and sentences are left alone, since other words would be just as right."""
    match node:
        case ast.Expr(ast.Constant()):
            return True
        case ast.Constant(str(text)):
            is_in_f_string = isinstance(parent, ast.JoinedStr | ast.TemplateStr)
            return is_in_f_string or bool(WORDING.search(text))
    return False


def _statement_edits(node: ast.AST, code: _Code, function: Function | None) -> Iterator[Edit]:
    if isinstance(node, REMOVABLE):
        yield code.span(node), "pass"
    match node:
        case ast.Return(value):
            yield code.span(node), "return None" if value and code.text(value) != "None" else "pass"
        case ast.Break():
            yield code.span(node), "continue"
        case ast.Continue():
            yield code.span(node), "break"
        case ast.Raise(error):
            if function:
                yield code.span(node), 'return "broken"'
            if error:
                yield code.span(error.func if isinstance(error, ast.Call) else error), "Exception"
        case ast.ExceptHandler(caught) if caught:
            yield code.span(caught), "Exception"


def _branch_edits(node: ast.AST, code: _Code) -> Iterator[Edit]:
    """Takes a branch always or never, and runs a loop for only its first or its last item."""
    conditions = node.ifs if isinstance(node, ast.comprehension) else []
    if isinstance(node, ast.If | ast.IfExp | ast.While):
        conditions = [node.test]
    for condition in conditions:
        if not code.text(condition).startswith("__name__"):  # A program is always `__main__`.
            yield code.span(condition), "True"
        yield code.span(condition), "False"
    if isinstance(node, ast.For | ast.comprehension):
        for part in ("[:1]", "[-1:]"):
            yield code.span(node.iter), f"[*{code.operand(node.iter)}]{part}"
    if isinstance(node, ast.If | ast.For | ast.While | ast.Try) and node.orelse:
        above = node.handlers[-1] if isinstance(node, ast.Try) else node.body[-1]
        if keyword := code.find(b"else", code.span(above)[1], code.span(node.orelse[0])[0]):
            yield keyword, "if True"


def _operator_edits(node: ast.AST, code: _Code) -> Iterator[Edit]:
    def swaps(left: ast.expr, op: ast.AST, right: ast.expr, suffix: str = "") -> Iterator[Edit]:
        symbol = rb"is\s+not|not\s+in|[^\s()\\]+"
        if span := code.find(symbol, code.span(left)[1], code.span(right)[0]):
            yield from ((span, other + suffix) for other in OTHER_OPERATORS.get(type(op), ()))

    match node:
        case ast.BinOp(left, op, right):
            yield from swaps(left, op, right)
        case ast.AugAssign(target, op, value):
            yield from swaps(target, op, value, "=")
        case ast.Compare(left, ops, rights):
            for each in zip([left, *rights], ops, rights, strict=False):
                yield from swaps(*each)
        case ast.BoolOp(op, values):
            for left_out in values:
                kept = [value for value in values if value is not left_out]
                texts = map(code.operand if len(kept) > 1 else code.text, kept)
                yield code.span(node), (" or " if isinstance(op, ast.Or) else " and ").join(texts)
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield code.span(node), code.text(operand)


def _value_edits(node: ast.AST, code: _Code, function: Function | None) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool(value)):
            yield code.span(node), str(not value)
        case ast.Constant(int(number) | float(number)):
            yield code.span(node), f"{number + 1:.15g}"
            yield code.span(node), f"{number - 1:.15g}"
        case ast.Constant(str()):
            yield code.span(node), '"broken"'
        case ast.FormattedValue():
            yield code.span(node), ""
        case ast.Call(ast.Name(name) as called) if name in OPPOSITES:
            yield code.span(called), OPPOSITES[name]
        case ast.Call(ast.Attribute(owner), [], []) | ast.Subscript(owner, ast.Slice()):
            yield code.span(node), code.text(owner)  # Without its `.lower()` or its `[:5]`.
        case ast.Name(name, ast.Load()) if function and name in (defaults := _defaults(function)):
            yield code.span(node), code.text(defaults[name])


def _defaults(function: Function) -> dict[str, ast.Constant]:
    """The constant defaults of its parameters, each of which might be hard-coded by mistake."""
    given = function.args
    positional = zip([*given.posonlyargs, *given.args][::-1], given.defaults[::-1], strict=False)
    pairs = [*positional, *zip(given.kwonlyargs, given.kw_defaults, strict=True)]
    return {name.arg: value for name, value in pairs if isinstance(value, ast.Constant)}


def _omissions(node: ast.AST, code: _Code) -> Iterator[Edit]:
    """Leaves out one decorator, keyword argument or item."""
    items: Sequence[Span] = ()
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            for start, end in map(code.span, node.decorator_list):
                yield (code.bytes.rindex(b"@", 0, start), end), ""
        case ast.Call(keywords=keywords):
            items = [code.span(keyword) for keyword in keywords]
        case ast.List(elements, ast.Load()) | ast.Tuple(elements, ast.Load()) | ast.Set(elements):
            items = [code.span(element) for element in elements]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            items = [(code.span(key)[0], code.span(value)[1]) for key, value in pairs if key]
    for start, end in items:
        comma = re.compile(rb" *, *").match(code.bytes, end)
        yield (start, comma.end() if comma else end), ""


def _field_edits(annotation: ast.expr, code: _Code) -> Iterator[Edit]:
    """Changes the type of a class's field, which Pydantic enforces."""
    yield code.span(annotation), "object"
    for node in ast.walk(annotation):
        yield from _omissions(node, code)
        match node:
            case ast.Name("int"):
                yield code.span(node), "float"
            case ast.BinOp(left, ast.BitOr(), right):
                yield from ((code.span(node), code.text(side)) for side in (left, right))
