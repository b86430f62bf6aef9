from openai import OpenAI
from py_agent import openai_settings

settings = openai_settings()
client = OpenAI(**settings.client)

question = "What does it cost to ship 12 kg to Norway?"
response = client.chat.completions.create(
    model=settings.model,
    messages=[{"role": "user", "content": question}],
    **settings.extra,
)
print(response.choices[0].message.content)
