import shop


def get_price(item: str) -> str:
    return f"{shop.PRICES[item]} euros"


def check_stock(item: str) -> int:
    return shop.STOCK[item]


FUNCTIONS = {"get_price": get_price, "check_stock": check_stock}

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
    {
        "type": "function",
        "function": {
            "name": "check_stock",
            "description": "Count how many of an item are in stock.",
            "parameters": {
                "type": "object",
                "properties": {"item": {"type": "string"}},
                "required": ["item"],
            },
        },
    },
]
