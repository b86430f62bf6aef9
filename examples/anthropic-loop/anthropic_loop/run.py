from loop import run_agent

print(run_agent("What is 25 times 4, plus 10?"))
