"""The mutator: source in, broken copies out."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from py_agent_site.checks.mutants import mutants_of

CASES = {
    "f(a)": {"pass"},
    "a < b": {"a <= b", "a >= b"},
    "a is not b": {"a is b"},
    "(a) + (b)": {"(a) - (b)"},
    "a += b": {"a -= b"},
    "a and (b or c) and d": {"a and d", "(b or c) and d", "a and (b or c)", "a and (b) and d"},
    "not a": {"a"},
    "f(5, True, 'key')": {"f(4, True, 'key')", "f(5, False, 'key')", 'f(5, True, "broken")'},
    "f(a, b=c, **d)": {"f(a, **d)", "f(a, b=c, )"},
    "[a, b]": {"[b]", "[a, ]"},
    "{a: b, c: d}": {"{c: d}"},
    "a.lower()[:b]": {"a[:b]", "a.lower()"},
    "f'Try {a!r:>9}.'": {"f'Try .'"},
    "all(a)": {"any(a)"},
    "[a for a in b if c]": {"[a for a in [*b][-1:] if c]", "[a for a in b if True]"},
    "for a in b, c: continue": {"for a in [*(b, c)][:1]: continue", "for a in b, c: break"},
    "for a in b or c: break": {"for a in [*(b or c)][:1]: break", "for a in b or c: continue"},
    "if a: b\n# or else\nelse: c": {"if True: b", "if False: b", "if True: c"},
    "try: a\nexcept B: c\nelse: d": {"except Exception: c", "if True: d"},
    "def f():\n    raise A(b)": {"pass", 'return "broken"', "raise Exception(b)"},
    "def f(limit=5):\n    return range(limit)": {"return None", "return range(5)"},
    "@tool(a)\nasync def f(): ...": {""},
    "class A:\n    b: list[int] | None": {"b: object", "b: list[float] | None", "b: list[int]"},
    "await f('é—😀', 1)": {"await f('é—😀', 2)"},
}


@pytest.mark.parametrize(("source", "expected"), CASES.items())
def test_each_kind_of_change(source, expected):
    assert {mutant.after for mutant in mutants_of(source)} >= expected


def test_wording_imports_and_annotations_of_functions_are_left_alone():
    source = 'import a\n\ndef f(b: list[1]) -> 2:\n    "Text"\n    g("Two words", "Saved.")\n'
    assert [(mutant.line, mutant.after) for mutant in mutants_of(source)] == [(5, "pass")]


def test_a_change_is_placed_on_its_own_line_of_a_long_statement():
    [_, omission] = mutants_of("f(\n    a=b,  # Why\n)\n")
    assert (omission.line, omission.before, omission.after) == (2, "a=b,  # Why", "# Why")
    assert omission.source == "f(\n    # Why\n)\n"


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.lists(st.sampled_from(list(CASES)), min_size=1, max_size=3))
def test_mutants_are_distinct_programs_however_the_file_is_saved(statements):
    source = "\n".join(statements)
    mutants, lines = mutants_of(source), source.split("\n")
    programs = [ast.dump(ast.parse(text)) for text in (source, *(m.source for m in mutants))]
    assert len(set(programs)) == len(programs) > 1
    for mutant in mutants:
        assert mutant.before == lines[mutant.line - 1].strip()
        assert mutant.source.split("\n")[: mutant.line - 1] == lines[: mutant.line - 1]
    assert mutants_of("\ufeff" + source.replace("\n", "\r\n")) == mutants
