from py_agent import Result

from cases import CASES, Case
from shop import make_agent


def check_answer(case: Case, result: Result) -> list[str]:
    if case.says.lower() not in result.output.lower():
        return [f"did not say {case.says!r}"]
    return []


def check_trajectory(case: Case, result: Result) -> list[str]:
    called = {call.name for call in result.tool_calls}
    faults = [f"never called {name}" for name in case.needs - called]
    return faults + [f"called {name}" for name in case.forbids & called]


CHECKS = [check_answer]

passed = 0
for case in CASES:
    # A new agent, so that no case sees another's conversation.
    result = make_agent().run(case.question)
    faults = [f for check in CHECKS for f in check(case, result)]
    print("FAIL" if faults else "pass", case.question)
    for fault in faults:
        print("    ", fault)
    passed += not faults
print(f"{passed} of {len(CASES)} passed")
