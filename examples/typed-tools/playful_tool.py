from typing import Literal

from py_agent import Agent, tool
from py_agent.tools import weather
from pydantic import BaseModel, Field

OUTFITS = {
    "dog": ("a woolly jumper", "sunglasses"),
    "penguin": ("its usual dinner jacket", "a hat full of ice"),
}


class OutfitArgs(BaseModel):
    pet: Literal["dog", "penguin"]
    celsius: float = Field(description="From the weather tool")


@tool(args_model=OutfitArgs)
def dress_pet(pet: str, celsius: float) -> str:
    """Choose an outfit for a pet, to suit the temperature."""
    cold, warm = OUTFITS[pet]
    return warm if celsius >= 15 else cold


agent = Agent(
    role="stylist for travelling pets",
    instructions=["Check the weather before you choose an outfit."],
    tools=[weather, dress_pet],
    verbose=True,
)
agent.run("What should my penguin wear in Cairo?")
