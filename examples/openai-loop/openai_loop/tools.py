from py_agent.tools import calculator

HANDBOOK = {
    "norway": "Shipping to Norway costs 7.5 euros per kg.",
    "spain": "Shipping to Spain costs 4 euros per kg.",
    "return": "Returns are free for 30 days.",
}


def search(query: str) -> str:
    found = [
        text for word, text in HANDBOOK.items() if word in query.lower()
    ]
    return "\n".join(found) or f"No entry. Try: {', '.join(HANDBOOK)}."


# The model can ask for these functions and no others.
FUNCTIONS = {"search": search, "calculator": calculator}

TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "search",
            "description": "Search the shop's handbook, which has "
            "shipping rates and the rules on returns.",
            "parameters": {
                "type": "object",
                "properties": {
                    "query": {
                        "type": "string",
                        "description": "A few keywords.",
                    },
                },
                "required": ["query"],
            },
        },
    },
    {
        "type": "function",
        "function": {
            "name": "calculator",
            "description": "Calculate exactly. Use it for any math.",
            "parameters": {
                "type": "object",
                "properties": {
                    "expression": {
                        "type": "string",
                        "description": "Such as (2 + 3) * 4.",
                    },
                },
                "required": ["expression"],
            },
        },
    },
]
