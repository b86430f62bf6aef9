import shop

FUNCTIONS = {
    "get_price": lambda item: f"{shop.PRICES[item]} euros",
    "check_stock": lambda item: shop.STOCK[item],
}


def define(name: str, description: str) -> dict:
    """Describe a tool that takes the name of one item."""
    item = {"type": "string", "description": "Such as bell."}
    function = {
        "name": name,
        "description": description,
        "parameters": {
            "type": "object",
            "properties": {"item": item},
            "required": ["item"],
        },
    }
    return {"type": "function", "function": function}


TOOLS = [
    define("get_price", "Get the price of an item."),
    define("check_stock", "Count how many of an item are in stock."),
]
