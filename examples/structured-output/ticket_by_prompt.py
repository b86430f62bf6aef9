import json

from py_agent import Agent

PROMPT = "Reply in JSON with topic, order and urgent (true or false)."
EMAILS = [
    "Order A-17 never came, and I need it today!",
    "I was charged twice for order B-52.",
    "No hurry, but the bell in order C-80 is broken.",
]

for email in EMAILS:
    reply = Agent(instructions=PROMPT).run(email).output
    print("Reply:", reply)
    try:
        ticket = json.loads(reply)
    except json.JSONDecodeError:
        print("-> not JSON\n")
    else:
        print("-> urgent\n" if ticket["urgent"] else "-> can wait\n")
