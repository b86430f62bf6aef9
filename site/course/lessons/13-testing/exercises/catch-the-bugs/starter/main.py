"""Stands in for pytest: runs each test in test_desk.py."""

import test_desk

for name, test in vars(test_desk).items():
    if name.startswith("test_"):
        try:
            test()
        except Exception as error:
            print(f"FAILED {name}: {error!r}")
        else:
            print(f"passed {name}")
