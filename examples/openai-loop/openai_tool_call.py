from openai import OpenAI
from openai.types.chat import ChatCompletionFunctionToolParam
from py_agent import openai_settings

SEARCH: ChatCompletionFunctionToolParam = {
    "type": "function",
    "function": {
        "name": "search",
        "description": "Search the shop's handbook for shipping rates.",
        "parameters": {
            "type": "object",
            "properties": {"query": {"type": "string"}},
            "required": ["query"],
        },
    },
}

settings = openai_settings()
client = OpenAI(**settings.client)

question = "What does it cost to ship 12 kg to Norway?"
response = client.chat.completions.create(
    model=settings.model,
    messages=[{"role": "user", "content": question}],
    tools=[SEARCH],
    **settings.extra,
)
message = response.choices[0].message
print("Content:", message.content)
for call in message.tool_calls or []:
    print("Id:", call.id)
    print("Name:", call.function.name)
    print("Arguments:", repr(call.function.arguments))
