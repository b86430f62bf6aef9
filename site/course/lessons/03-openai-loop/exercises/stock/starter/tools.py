import shop


def get_price(item: str) -> str:
    return f"{shop.PRICES[item]} euros"


FUNCTIONS = {"get_price": get_price}

TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "get_price",
            "description": "Get the price of an item.",
            "parameters": {
                "type": "object",
                "properties": {"item": {"type": "string"}},
                "required": ["item"],
            },
        },
    },
]
