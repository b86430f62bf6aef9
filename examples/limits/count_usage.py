from py_agent import Agent, track_usage
from py_agent.tools import weather

# Example prices, in US dollars for a million tokens.
INPUT_PRICE = 0.10
OUTPUT_PRICE = 0.50

agent = Agent(tools=[weather])
with track_usage() as total:
    for city in ["Oslo", "Lima", "Rome"]:
        result = agent.run(f"What is the weather in {city}?")
        print(f"{city}: {result.usage}")
print(f"Total: {total}")

dollars = (
    total.input_tokens * INPUT_PRICE
    + total.output_tokens * OUTPUT_PRICE
) / 1_000_000
print(f"10,000 such chats at these prices: ${dollars * 10_000:.2f}")
