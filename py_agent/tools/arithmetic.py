"""A calculator that walks a syntax tree, so that nothing a model writes is ever run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from py_agent.calling.decorator import tool

MAX_LENGTH = 1000
MAX_DIGITS = 4000
_TOO_LARGE = f"The result is too large: the limit is {MAX_DIGITS} digits, or 1e308 with decimals."
_REMAINDER = re.compile(r" % (?!of )(?=-?[\w.(])|%(?=[\w.(])")
_SYMBOLS = str.maketrans(
    {
        "^": "**",
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{DIVISION SIGN}": "/",
        "\N{MINUS SIGN}": "-",
    }
)


@tool
def calculator(expression: str) -> str:
    """Calculate an arithmetic expression exactly. Use it for any math.

    Args:
        expression: Numbers with + - * / // % ** and brackets, such as "(2 + 3) * 4". It may use
            abs, round, min, max, sum, pow, sqrt, pi and e.
    """
    if len(expression) > MAX_LENGTH:
        raise ValueError(f"The expression is over {MAX_LENGTH} characters. Split it into parts.")
    text = _without_separators(" ".join(expression.translate(_SYMBOLS).split()))
    if "%" in _REMAINDER.sub("", text):
        # Python would read "15% + 40" as the remainder of 15 divided by +40.
        raise ValueError(
            "Here % gives a remainder, as in 7 % 2. Write a percentage as a "
            "fraction: 15% of 40 is 15 / 100 * 40."
        )
    try:
        value = _number(ast.parse(text, mode="eval").body)
    except SyntaxError, TypeError:
        raise ValueError(f"{expression!r} is not arithmetic. Write it like (2 + 3) * 4.") from None
    except RecursionError, MemoryError:
        raise ValueError("The expression is nested too deeply. Split it into parts.") from None
    except ZeroDivisionError:
        raise ValueError("The expression divides by zero.") from None
    except OverflowError:
        raise ValueError(_TOO_LARGE) from None
    if isinstance(value, int) or (value.is_integer() and abs(value) < 2**53):
        return str(int(value))
    return f"{value:.15g}"  # The digits that a float holds for sure: 0.1 + 0.2 gives 0.3.


def _without_separators(text: str) -> str:
    """Read 14,000,000 as one number, except where a comma could also part two arguments."""
    if not re.search(r"[a-z]\s*\(|\[", text):
        grouped = r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])"
        return re.sub(grouped, lambda number: number[0].replace(",", ""), text)
    if re.search(r"\d,0\d\d", text) or (re.search(r"\d,\d{3}\b", text) and ", " in text):
        raise ValueError("Write numbers without commas, and part arguments like max(1, 200).")
    return text


def _power(base: float, exponent: float) -> Any:
    # Judged before it is calculated: 9**9**9 would take hours.
    if abs(base) not in (0, 1) and exponent * math.log10(abs(base)) > MAX_DIGITS:
        raise OverflowError
    return base**exponent


def _round(number: float, digits: int | None = None) -> float:
    if digits is not None and abs(digits) > MAX_DIGITS:  # Python would work out 10**digits.
        raise OverflowError
    return round(number, digits)


_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "round": _round,
    "pow": _power,
    "sqrt": math.sqrt,
}
_OF_MANY: dict[str, Callable[[list[float]], float]] = {"min": min, "max": max, "sum": sum}
_CONSTANTS = {"pi": math.pi, "e": math.e}


def _number(node: ast.expr) -> int | float:
    value: object
    match node:
        case ast.Constant(value) if type(value) in (int, float):
            pass
        case ast.Name(name) if name in _CONSTANTS:
            value = _CONSTANTS[name]
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            value = _OPERATORS[type(op)](_number(operand))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            value = _OPERATORS[type(op)](_number(left), _number(right))
        case ast.Call(ast.Name(name), args, []) if name in _FUNCTIONS:
            value = _FUNCTIONS[name](*map(_number, args))
        case ast.Call(ast.Name(name), [ast.List(args) | ast.Tuple(args)] | args, []) if (
            name in _OF_MANY
        ):
            value = _OF_MANY[name]([_number(arg) for arg in args])
        case _:
            names = ", ".join([*_FUNCTIONS, *_OF_MANY, *_CONSTANTS])
            raise ValueError(
                f"The calculator cannot read {ast.unparse(node)!r}. "
                f"It knows numbers, + - * / // % **, brackets, {names}."
            )
    if not isinstance(value, int | float):
        raise ValueError("The result is not a real number.")
    if value and not math.log10(abs(value)) < MAX_DIGITS:
        raise OverflowError
    return value
