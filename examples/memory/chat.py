from py_agent import Agent
from py_agent.tools import weather

agent = Agent(tools=[weather])
print("Commands: /history, /reset, /quit")

while (text := input("You: ").strip()) != "/quit":
    if text == "/history":
        for message in agent.chat_history:
            print(" ", message)
    elif text == "/reset":
        agent.reset_memory()
        print("The conversation is empty.")
    elif text:
        print("Agent:", agent.run(text))
