import random
import time

import openai
from py_agent import openai_settings

ATTEMPTS = 1

settings = openai_settings()
# The SDK's own retries are off, so that you can see ours.
client = openai.OpenAI(**settings.client, max_retries=0, timeout=60)


def ask(question: str) -> str:
    for attempt in range(1, ATTEMPTS + 1):
        try:
            response = client.chat.completions.create(
                model=settings.model,
                messages=[{"role": "user", "content": question}],
                **settings.extra,
            )
            return response.choices[0].message.content or ""
        except openai.InternalServerError as error:  # 500 and up.
            print(f"Attempt {attempt}: status {error.status_code}")
            if attempt == ATTEMPTS:
                raise
            wait = 0.25 * 2**attempt * random.uniform(0.5, 1)
            print(f"Waiting {wait:.1f} s")
            time.sleep(wait)


try:
    print(ask("How often should I oil a bicycle chain?"))
except openai.APIError as error:
    print(f"No answer: {type(error).__name__}")
