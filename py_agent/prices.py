"""What a model request costs."""

from py_agent.wire import Usage

# What genai-prices calls each provider. A local or custom server has no price list.
_PRICE_LISTS = {
    "openai": "openai",
    "anthropic": "anthropic",
    "gemini": "google",
    "openrouter": "openrouter",
}


def price(provider_id: str, model: str, usage: Usage | None) -> float | None:
    """The cost of one request in US dollars, or None when it is unknown."""
    if provider_id in ("practice", "device"):
        return 0.0
    if usage is None:
        return None
    if usage.cost is not None:  # The provider's own figure beats any list.
        return usage.cost
    if provider_id not in _PRICE_LISTS:
        return None
    import genai_prices  # A second to import in the browser, so it waits until a cost is wanted.

    try:
        tokens = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=usage.cache_read_tokens or None,
            cache_write_tokens=usage.cache_write_tokens or None,
        )
        model = model.removeprefix("models/")
        found = genai_prices.calc_price(tokens, model, provider_id=_PRICE_LISTS[provider_id])
    except (
        LookupError,
        ValueError,
    ):  # A model that it does not list, or counts that do not add up.
        return None
    return float(found.total_price)
