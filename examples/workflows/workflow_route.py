from typing import Literal

from py_agent import Agent
from pydantic import BaseModel

AGE_IN_DAYS = {"A-17": 12, "B-52": 95}


class Route(BaseModel):
    kind: Literal["return", "advice", "other"]
    order: str | None = None


def handle_return(order: str | None) -> str:
    if order not in AGE_IN_DAYS:
        return "Please write again with your order number."
    if AGE_IN_DAYS[order] > 30:
        return f"Order {order} is too old to return."
    return f"The return of {order} is accepted."


def handle(message: str) -> str:
    router = Agent(goal="Sort a bike shop's mail", output_type=Route)
    route = router.run(message).output
    if route.kind == "return":
        return handle_return(route.order)
    if route.kind == "advice":
        return Agent(role="a bicycle mechanic").run(message).output
    return "A colleague will reply to you."


print(handle("I want to send back order B-52. It is urgent!"))
print(handle("Why does my chain squeak?"))
print(handle("Do you have any jobs going?"))
