"""A simulation, with no model: five equally good agents."""

import random

TRUE_RATE = 0.8
CASES = 20

dice = random.Random(6)
for version in "ABCDE":
    passed = sum(dice.random() < TRUE_RATE for _ in range(CASES))
    score = passed / CASES
    print(f"Prompt {version}: {score:4.0%} {'#' * round(score * 20)}")

margin = 2 * (TRUE_RATE * (1 - TRUE_RATE) / CASES) ** 0.5
print(f"Luck can move a score by about {margin * 100:.0f} points.")
