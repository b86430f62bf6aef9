from py_agent import Agent, tool
from pydantic import BaseModel, Field


class ForecastArgs(BaseModel):
    city: str = Field(description="The city's name, such as Oslo")
    days: int = Field(default=1, ge=1, le=7, description="Days ahead")


@tool(args_model=ForecastArgs)
def get_forecast(city: str, days: int) -> dict:
    """Get the forecast of daily highs in a city, in °C."""
    highs = [4, 6, 5, 3, 2, 4, 7]  # Made up, and the same everywhere.
    return {"city": city, "highs": [highs[day] for day in range(days)]}


agent = Agent(tools=[get_forecast], verbose=True)
agent.run("What is the forecast for Oslo for 10 days?")
