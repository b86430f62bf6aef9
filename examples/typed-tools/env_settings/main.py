import os

from dotenv import load_dotenv
from py_agent import Agent
from py_agent.tools import weather

load_dotenv()
city = os.environ["HOME_CITY"]

agent = Agent(tools=[weather])
print(agent.run(f"What is the weather in {city}?"))
