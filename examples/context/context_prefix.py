HANDBOOK = "This sentence stands in for the shop's handbook. " * 200


def time_first(time: str, question: str) -> str:
    return f"It is {time}.\n{HANDBOOK}\n{question}"


def time_last(time: str, question: str) -> str:
    return f"{HANDBOOK}\nIt is {time}.\n{question}"


def same_start(first: str, second: str) -> float:
    """How much of the second text comes before any difference."""
    for position, (a, b) in enumerate(zip(first, second, strict=False)):
        if a != b:
            return position / len(second)
    return min(len(first) / len(second), 1)


for prompt in (time_first, time_last):
    first = prompt("09:14", "Are you open?")
    second = prompt("09:15", "Do you mend punctures?")
    shared = same_start(first, second)
    print(f"{prompt.__name__}: {shared:.0%} could come from a cache")
