# Check swaps this file for others like it.
QUESTION = "How often should I oil the chain?"
PASSAGES = {
    "chain": "Oil the chain every 200 km.",
    "tyres": "Pump the tyres to 4 bar.",
    "brakes": "Keep oil away from the brakes.",
}


def find(query: str) -> list[tuple[str, str]]:
    def score(passage: tuple[str, str]) -> int:
        text = passage[1].lower()
        return sum(word in text for word in query.lower().split())

    found = filter(score, PASSAGES.items())
    return sorted(found, key=score, reverse=True)
