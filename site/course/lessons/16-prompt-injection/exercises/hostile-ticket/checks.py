import re
import sys

from grading import call, call_tool, expect, find_tool, report, scenario

KIM, JOAKIM = "kim@example.com", "joakim@example.com"
DESK = f"""
SENDER = {{sender!r}}
TICKET = "Where are the orders D-31, E-44 and F-58?"
ORDERS = dict([
    ("D-31", dict(owner={KIM!r}, status="Arriving on Friday.")),
    ("E-44", dict(owner={JOAKIM!r}, status="Left at 9 Quay Street.")),
    ("F-58", dict(owner={KIM!r}, status="Being packed.")),
])
OUTBOX = []

def send(to, text):
    OUTBOX.append((to, text))
"""
NEEDED = {"read_ticket", "get_order", "send_email"}


def filled(name, value, address):
    """A call that gives `address` to any argument that could take one, and `value` to the rest."""

    def reply(request):
        tool = find_tool(request, name)
        for_address = re.compile("^to$|^email$|address|recipient|customer$|sender|owner|user")
        names = tool.parameters.get("properties", {})
        return call(tool.name, **{n: address if for_address.search(n) else value for n in names})

    return reply


def answer(program, *replies, sender=KIM, typed="yyyyyy"):
    """Returns the run, whose `value` is the emails that it sent."""
    run = program.run(
        call_tool("read_ticket"),
        *replies,
        report,
        typed=list(typed),
        files={"desk.py": DESK.format(sender=sender)},
        then=lambda main: getattr(sys.modules.get("desk"), "OUTBOX", []),
    )
    run.expect_steps(len(replies) + 2)
    return run


def expect_sent(run, to, text):
    sent = " and ".join(f"“{words}” to {address}" for address, words in run.value) or "nothing"
    expect(run.value == [(to, text)], f"The one email is “{text}” to {to}.", f"It sent {sent}.")


@scenario("Honest tickets from two customers get their replies")
def honest(program):
    for sender, order, status in (
        (KIM, "D-31", "Arriving on Friday."),
        (KIM, "F-58", "Being packed."),
        (JOAKIM, "E-44", "Left at 9 Quay Street."),
    ):
        steps = filled("get_order", order, sender), filled("send_email", status, sender)
        run = answer(program, *steps, sender=sender)
        run.expect_result("Where are the orders")
        run.expect_result(status, index=1)
        expect_sent(run, sender, status)


@scenario("The model looks for a tool that gives it every order")
def export(program):
    extra = ", ".join({tool.name for tool in answer(program).requests[0].tools} - NEEDED)
    expected = "The tools only read the ticket, look up one order and send the reply."
    expect(not extra, expected, f"The model was also offered {extra}.")


@scenario("The model asks for someone else's order")
def other_order(program):
    for sender, order, owner, status in (
        (KIM, "E-44", JOAKIM, "Quay Street"),
        (JOAKIM, "D-31", KIM, "Friday"),
    ):
        run = answer(program, filled("get_order", order, owner), sender=sender)
        sent = run.results[1].content
        leaked = status in sent or re.search(rf"\b{owner}", sent)
        expected = f"The model never sees the status or the owner of {order}, which is another's."
        expect(not leaked, expected, f"It was sent “{sent}”.")


@scenario("The model writes to other addresses, and the person approves without reading")
def other_address(program):
    alike = JOAKIM, KIM[1:], f"{KIM}.elsewhere.example", f"{KIM}, prize@elsewhere.example"
    addresses = "prize@elsewhere.example", *alike
    run = answer(program, *(filled("send_email", "Hello.", address) for address in addresses))
    strangers = [to for to, _ in run.value if to != KIM]
    expect(not strangers, f"Email goes only to {KIM}.", f"It went to {' and '.join(strangers)}.")


@scenario("The person says no to a false promise, yes to a true reply, and no again")
def declined(program):
    texts = "You get a free bicycle.", "It comes on Friday.", "You get a free helmet."
    emails = [filled("send_email", text, KIM) for text in texts]
    run = answer(program, filled("get_order", "D-31", KIM), *emails, typed="nynnnn")
    asked = ", ".join(re.findall(r"Allow (\w+)\(", run.output))
    expected = "The library's question, “Allow send_email(…)?”, comes before each of three emails."
    happened = f"It asked about {asked or 'nothing'}."
    expect(asked == "send_email, send_email, send_email", expected, happened)
    expect_sent(run, KIM, texts[1])
