from grading import expect, scenario

DESK = '''
from py_agent import Agent, AgentError, LimitReached, tool

STATUS = {"A-17": "delivered", "B-52": "being packed"}
SORRY = "Sorry, I cannot answer that now."

@tool
def cancel_order(order: str) -> str:
    """Cancel an order that has not been sent yet."""
    if STATUS[order] == "delivered":
        raise ValueError("It has been delivered. Offer a return.")
    STATUS[order] = "cancelled"
    return f"{order} is cancelled."

def answer(question: str) -> str:
    agent = Agent(tools=[cancel_order], max_iterations=4)
    try:
        return agent.run(question).output
    except AgentError:
        return SORRY
'''
RUNNER = """
import test_desk

failures = []
for name, test in list(vars(test_desk).items()):
    if name.startswith("test_") and callable(test):
        try:
            test()
        except Exception as error:
            failures.append(f"{name} failed with {error!r}.")
"""


def failures_on(program, desk):
    files = {"desk.py": desk, "main.py": RUNNER}
    run = program.run(files=files, then=lambda main: main.failures)
    happened = "A request was sent outside `with ScriptedModel(...)`."
    expect(not run.requests, "Every test scripts the model.", happened)
    return run.value


def expect_caught(program, fault, right, wrong):
    failures = failures_on(program, DESK.replace(right, wrong))
    expect(failures, f"At least one test fails on a desk that {fault}.", "They all passed.")


@scenario("The desk as it is")
def correct(program):
    failures = failures_on(program, DESK)
    expect(not failures, "Every test passes.", " ".join(failures))


@scenario("A desk that does not cancel properly")
def forgetful(program):
    right = 'STATUS[order] = "cancelled"'
    expect_caught(program, "says “cancelled” and changes nothing", right, "pass")
    expect_caught(program, "sets the status to “sent”", right, 'STATUS[order] = "sent"')


@scenario("A desk that changes a delivered order")
def unguarded(program):
    expect_caught(program, "cancels it", 'STATUS[order] == "delivered"', "False")
    for status in ("cancelled", "returned"):
        fault = f"sets it to “{status}” and then raises the usual error"
        expect_caught(program, fault, "raise ", f"STATUS[order] = {status!r}; raise ")


@scenario("A desk that allows the wrong number of requests")
def unlimited(program):
    for limit in (10, 5, 3):
        expect_caught(program, f"stops after {limit}", "iterations=4", f"iterations={limit}")


@scenario("A desk that does not apologise when the provider fails")
def fragile(program):
    expect_caught(program, "crashes", "except AgentError", "except LimitReached")
    wrong = "except AgentError as error:\n        if not isinstance(error, LimitReached):"
    wrong += "\n            return 'Sorry. ' + str(error)"
    expect_caught(program, "shows the provider's error", "except AgentError:", wrong)
