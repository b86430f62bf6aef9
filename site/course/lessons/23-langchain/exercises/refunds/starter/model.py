import langsmith
from langchain_openai import ChatOpenAI
from py_agent import openai_settings

langsmith.configure(enabled=False)  # Send no traces to LangSmith.
settings = openai_settings()


class GeminiChat(ChatOpenAI):
    """Gemini signs its tool calls, and wants the signatures back.

    ChatOpenAI drops them, so this sends Google's stand-in.
    """

    def _get_request_payload(self, *args, **kwargs) -> dict:
        payload = super()._get_request_payload(*args, **kwargs)
        skip = {"thought_signature": "skip_thought_signature_validator"}
        for message in payload["messages"]:
            if calls := message.get("tool_calls"):
                calls[0]["extra_content"] = {"google": skip}
        return payload


Chat = GeminiChat if settings.provider.id == "gemini" else ChatOpenAI
model = Chat(
    model=settings.model,
    use_responses_api=False,
    **settings.client,
    **settings.extra,
)
