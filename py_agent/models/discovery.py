"""Finds a server on this computer, or a model on one, for a program that names none."""

import socket
from typing import Any

from py_agent.errors import SetupError

LLAMA_CPP = ("127.0.0.1", 8080)
START_LLAMA_CPP = "llama-server -hf ibm-granite/granite-4.0-350m-GGUF:Q8_0 --temp 0"


def llama_cpp_url() -> str:
    """Outside the browser, llama.cpp's own server runs the device model."""
    host, port = LLAMA_CPP
    try:
        socket.create_connection(LLAMA_CPP, timeout=5).close()
    except OSError:
        raise SetupError(
            f"Outside the browser, the device model runs in llama.cpp's server, and nothing "
            f"answers at {host}:{port}. Install llama.cpp, and leave this running in another "
            f"terminal:\n    {START_LLAMA_CPP}\nIf it runs elsewhere, set DEVICE_BASE_URL."
        ) from None
    return f"http://{host}:{port}/v1"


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
