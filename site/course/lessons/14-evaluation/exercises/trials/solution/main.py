from cases import CASES, TRIALS
from py_agent import LimitReached
from shop import make_agent


def trial(case: dict) -> bool:
    """Run one case once, and say whether it passed."""
    try:
        result = make_agent().run(case["question"])
    except LimitReached:
        return False
    called = {call.name for call in result.tool_calls}
    return (
        case["says"].lower() in result.output.lower()
        and case["needs"] <= called
        and not case["forbids"] & called
    )


for case in CASES:
    passed = sum(trial(case) for _ in range(TRIALS))
    print(f"{passed}/{TRIALS} {case['question']}")
