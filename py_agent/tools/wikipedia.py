"""Search on Wikipedia, which needs no key and answers web pages as well as programs."""

import textwrap
from urllib.parse import quote

from py_agent.calling.decorator import tool
from py_agent.tools import sample
from py_agent.tools.web import get_json

API = "https://en.wikipedia.org/w/api.php"
ARTICLES = 3
MAX_CHARACTERS = 1500
# Wikimedia asks clients to name themselves. A web page can set only the second of these.
_HEADERS = dict.fromkeys(["User-Agent", "Api-User-Agent"], "py_agent/0.1 (LLM agent library)")


@tool
def search(query: str) -> str:
    """Search Wikipedia to look up facts about places, people and things, such as a population.

    Args:
        query: A few keywords, such as "Tokyo population".
    """
    if not query.strip():
        raise ValueError("The query is empty. Give a few keywords.")
    if sample.in_use():
        return sample.search(query)
    params = {
        "action": "query",
        "generator": "search",
        "gsrsearch": query,
        "gsrlimit": ARTICLES,
        "prop": "extracts",
        "exintro": 1,
        "explaintext": 1,
        "format": "json",
        "formatversion": 2,
        "origin": "*",  # Without it, a browser may not read the answer.
    }
    answer = get_json("Wikipedia", API, params, _HEADERS)
    if "error" in answer:
        raise RuntimeError(f"Wikipedia refused the search: {answer['error'].get('info')}")
    pages = sorted(answer.get("query", {}).get("pages", []), key=lambda page: page["index"])
    if not pages:
        return f"Wikipedia has no article that matches {query!r}. Try fewer or other words."
    articles = [
        f"{page['title']}: {textwrap.shorten(page.get('extract', ''), MAX_CHARACTERS)}\n"
        f"https://en.wikipedia.org/wiki/{quote(page['title'].replace(' ', '_'))}"
        for page in pages
    ]
    return "\n\n".join([*articles, "Source: Wikipedia, CC BY-SA 4.0."])
