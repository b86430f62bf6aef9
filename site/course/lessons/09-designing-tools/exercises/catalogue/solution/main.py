from py_agent import Agent, tool
from shop import PRODUCTS


@tool
def search_products(query: str) -> str:
    """Find up to five products by name, with prices in euros.

    Args:
        query: Part of a product's name, such as "pump".
    """
    found = [p for p in PRODUCTS if query.lower() in p["name"].lower()]
    if not found:
        return f"Nothing matches {query!r}. Try one shorter word."
    lines = [f"{p['name']}: {p['price']} euros" for p in found[:5]]
    if len(found) > 5:
        lines.append(f"{len(found)} match in all. Narrow the query.")
    return "\n".join(lines)


agent = Agent(tools=[search_products], verbose=True)
agent.run("Do you sell a lock?")
