"""The built-in rule for plain arithmetic. Tools work it out: nothing is calculated here."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from py_agent.practice import schemas
from py_agent.practice.numbers import number_called, only_number
from py_agent.practice.plan import NoRule, Plan
from py_agent.practice.situation import call_of
from py_agent.practice.wording import words_in
from py_agent.wire import Json, ToolCall, ToolSpec

LONGEST = 200
"""Characters in one sum. Its tree is walked by recursion, which a browser has little room for."""

_N = r"(-?[\d.]+)"
_IT = r"(?: it| that| the (?:result|answer|output))"
_PHRASES = [
    (r"^(?:what is|how much is|calculate|compute|work out|evaluate):? ", ""),
    (rf"^(?:add|the sum of) {_N} (?:and|to) {_N}$", r"\1 + \2"),
    (rf"^(?:multiply|the product of) {_N} (?:and|by) {_N}$", r"\1 * \2"),
    (rf"^subtract {_N} from {_N}$", r"\2 - \1"),
    (rf"^divide {_N} by {_N}$", r"\1 / \2"),
    (rf"^the square root of {_N}$", r"(\1) ** 0.5"),
    (rf"^double{_IT}$", "* 2"),
    (rf"^multiply{_IT}? by {_N}$", r"* \1"),
    (rf"^divide{_IT}? by {_N}$", r"/ \1"),
    (rf"^add {_N}(?: to{_IT})?$", r"+ \1"),
    (rf"^subtract {_N}(?: from{_IT})?$", r"- \1"),
    (r" ?(?:%|percent) of ", " / 100 * "),
    (r"\^|\bto the power of\b", "**"),
    (r"\u00d7|\b(?:times|multiplied by|x)\b", "*"),
    (r"\u00f7|\bdivided by\b", "/"),
    (r"\bplus\b", "+"),
    (r"\u2212|\bminus\b", "-"),
]
_OPERATIONS: dict[type[ast.operator], tuple[str, set[str]]] = {
    ast.Add: ("+", words_in("add addition sum plus")),
    ast.Sub: ("-", words_in("subtract subtraction sub minus")),
    ast.Mult: ("*", words_in("multiply multiplication mul times product")),
    ast.Div: ("/", words_in("divide division div")),
    ast.Pow: ("**", words_in("power pow exponentiate")),
    ast.Mod: ("%", words_in("modulo mod remainder")),
}
_NUMBERS = words_in("calculate two number integer tool")


def read_sum(clauses: Sequence[str], start: float | None = None) -> str | None:
    """The clauses as one Python expression, or None unless every word of them is arithmetic.

    Each clause works on all that came before it, or on `start`: "2 plus 3", "times 4" is 20.
    """
    source = "" if start is None else str(start)
    for clause in clauses:
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", clause.lower())
        for pattern, new in _PHRASES:
            text = re.sub(pattern, new, text)
        if not re.fullmatch(r"[\d.+*/%() -]+", text) or (source and text[0] not in "+-*/"):
            return None
        source = f"({source}) {text}" if source else text.strip()
    if len(source) <= LONGEST and not re.search(r"[\d.)] *\(|\(\s*\)|\.\.", source):
        with suppress(SyntaxError):
            tree = ast.parse(source, mode="eval").body
            return ast.unparse(tree) if isinstance(tree, ast.BinOp) else None
    return None


def work_out(expression: str, tools: Sequence[ToolSpec]) -> Plan[int | float | None]:
    """One call of a calculator if there is one, and otherwise one call for each operation."""
    for tool in tools:
        if name := _expression_field(tool):
            return (yield from _number_from(call_of(tool.name, {name: expression})))
    tree = ast.parse(expression, mode="eval").body
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            _operation_call(tools, node.op, [1, 1])  # Start no sum that cannot be finished.
    return (yield from _evaluate(tree, tools))


def _evaluate(node: ast.expr, tools: Sequence[ToolSpec]) -> Plan[int | float | None]:
    if not isinstance(node, ast.BinOp):
        return only_number(ast.unparse(node))
    left = yield from _evaluate(node.left, tools)
    right = yield from _evaluate(node.right, tools)
    if left is None or right is None:
        raise NoRule
    return (yield from _number_from(_operation_call(tools, node.op, [left, right])))


def _number_from(call: ToolCall) -> Plan[int | float | None]:
    [result] = yield [call]
    number = only_number(result.content.rpartition("= ")[2])
    return number_called("result", result.content) if number is None else number


def _expression_field(tool: ToolSpec) -> str | None:
    field = schemas.only_text_field(tool.parameters)
    is_calculator = words_in(tool.name) & words_in("calculator calculate calc math arithmetic")
    is_general = field in ("input", "query", "operation")
    return field if field in ("expression", "expr") or (is_calculator and is_general) else None


def _operation_call(
    tools: Sequence[ToolSpec], operation: ast.operator, operands: list[int | float]
) -> ToolCall:
    """A call of a tool that is named for the operation, or that offers it as a choice."""
    symbol, words = _OPERATIONS.get(type(operation), ("", set()))
    for tool in tools:
        fields, name = schemas.properties(tool.parameters), words_in(tool.name) - _NUMBERS
        arguments: Json = {
            key: choice
            for key, field in fields.items()
            for choice in field["enum"]
            if choice == symbol or words_in(str(choice)) & words
        }
        slots = [key for key, field in fields.items() if schemas.is_number(field)]
        if len(slots) == 2 and (arguments or (name and name <= words)):
            for key, operand in zip(slots, operands, strict=True):
                arguments[key] = schemas.fitted(operand, fields[key])
            if set(schemas.required(tool.parameters)) <= arguments.keys():
                return call_of(tool.name, arguments)
    raise NoRule
