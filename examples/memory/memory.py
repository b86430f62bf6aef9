from py_agent import Agent

agent = Agent()
print(agent.run("My name is Ada."))
print(agent.run("What is my name?"))

print("\nThe conversation:")
for message in agent.chat_history:
    print(message)

agent.reset_memory()
print("\nAfter a reset:")
print(agent.run("What is my name?"))
