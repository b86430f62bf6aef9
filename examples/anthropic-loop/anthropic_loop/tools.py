import json


def add(a: float, b: float) -> str:
    return json.dumps({"result": a + b})


def subtract(a: float, b: float) -> str:
    return json.dumps({"result": a - b})


def multiply(a: float, b: float) -> str:
    return json.dumps({"result": a * b})


def divide(a: float, b: float) -> str:
    return json.dumps({"result": a / b})


FUNCTIONS = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
}
