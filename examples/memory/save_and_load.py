from pathlib import Path

from py_agent import Agent

monday = Agent()
monday.run("My name is Ada.")
monday.save_memory("chat.json")
print(Path("chat.json").read_text(encoding="utf-8"))

tuesday = Agent()
tuesday.load_memory("chat.json")
print(tuesday.run("What is my name?"))
