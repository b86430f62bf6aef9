from cases import CASES, TRIALS
from shop import make_agent

agent = make_agent()


def trial(case: dict) -> bool:
    """Run one case once, and say whether it passed."""
    result = agent.run(case["question"])
    return case["says"] in result.output


for case in CASES:
    passed = sum(trial(case) for _ in range(TRIALS))
    print(f"{passed}/{TRIALS} {case['question']}")
