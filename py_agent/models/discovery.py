"""Finds a model on a local server, for a program that names none."""

from typing import Any

from py_agent.errors import SetupError


def first_model(client_arguments: dict[str, Any]) -> str:
    """The first model that a local server lists, passing over those that only embed."""
    import openai

    base_url = client_arguments["base_url"]
    try:
        with openai.OpenAI(**client_arguments, max_retries=0, timeout=10) as client:
            ids = [model.id for model in client.models.list().data or ()]
    except (openai.APIError, AttributeError, ValueError) as error:
        status = getattr(error, "status_code", None)
        raise SetupError(
            f"The local server at {base_url} did not list its models"
            f"{f' (HTTP {status})' if status else ''}. Check that it is running and that "
            'LOCAL_BASE_URL is its address, or name a model, as in "local:qwen3".'
        ) from None
    for id in ids:
        if "embed" not in id.lower():
            return id
    raise SetupError(
        f"The local server at {base_url} has no model to chat with. Load one that can call tools, "
        "for example with `ollama pull qwen3`."
    )
