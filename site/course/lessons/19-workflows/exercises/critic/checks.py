import re

from grading import expect, scenario


def review(program, approved, remark=""):
    """The critic approves only the draft with this number, and has `remark` as its problem."""
    drafts, reviews = [], []

    def critic(request, sent, number):
        seen = set(re.findall(r"Draft (\d+)\.", sent))
        expect(str(number) in seen, "The critic is sent the latest draft.", f"It got “{sent}”.")
        is_new = len(seen) == len(request.messages) == 1
        expected = "The critic sees one draft, in an empty conversation."
        expect(is_new, expected, "It saw an earlier draft or review too.")
        reviews.append(number)
        is_good = number == approved
        return {"approved": is_good, "problem": remark if is_good else f"Fault {number}."}

    def writer(sent, number):
        expect(number != approved, "Approval ends the work.", "Another draft was asked for.")
        expect(number < 3, "Three rejected drafts end the work.", "A fourth was asked for.")
        expect(number in [0, *reviews], "The critic reviews every draft.", "One was not reviewed.")
        if number:
            expected = f"The writer is told the latest problem, “Fault {number}.”"
            expect(f"Fault {number}" in sent, expected, "It was not.")
            expect(f"Draft {number}" in sent, "The writer has its last draft.", "It did not.")
        drafts.append(f"Draft {number + 1}.")
        return drafts[-1]

    def reply(request):
        sent = " ".join(message.text for message in request.messages)
        if "approved" in request.system:  # It is asked for a `Review`.
            return critic(request, sent, len(drafts))
        return writer(sent, len(drafts))

    run = program.run(*[reply] * 20)
    wanted = approved or 3
    expect(len(drafts) == wanted, f"Drafts written: {wanted}.", f"There were {len(drafts)}.")
    expect(len(reviews) == wanted, f"Drafts reviewed: {wanted}.", f"There were {len(reviews)}.")
    for draft in drafts[: wanted - bool(approved)]:
        expect(draft not in run.output, "No rejected draft is printed.", f"“{draft}” was.")
    ending = drafts[-1] if approved else "Needs a person"
    times = run.output.lower().count(ending.lower())
    expect(times == 1, f"“{ending}” is printed once.", f"It was printed {times} times.")
    if approved:
        expected = "A draft was approved, so “Needs a person.” is not printed."
        expect("needs a person" not in run.output.lower(), expected, "It was printed too.")


@scenario("The first draft is good")
def at_once(program):
    review(program, approved=1)


@scenario("The second draft is approved, with a small remark")
def with_a_remark(program):
    review(program, approved=2, remark="It could be shorter.")


@scenario("The third draft is good")
def just_in_time(program):
    review(program, approved=3)


@scenario("The critic is never satisfied")
def never(program):
    review(program, approved=None)
