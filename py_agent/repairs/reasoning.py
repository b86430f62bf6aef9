"""Reasoning that a server left in the text of a reply, where it should have set it apart."""

import re
from collections.abc import Mapping

TOKENS = {
    "<think>": "</think>",  # DeepSeek, Qwen, GLM, MiniMax and most others.
    "[THINK]": "[/THINK]",  # Mistral.
    "<seed:think>": "</seed:think>",
    "◁think▷": "◁/think▷",  # Kimi-VL.
    "<|channel>thought": "<channel|>",  # Gemma.
    "<|channel|>analysis<|message|>": "<|end|>",  # gpt-oss.
}
"""What opens and closes reasoning, for models that were trained to write it."""

WORDS = {f"<{word}>": f"</{word}>" for word in ("thinking", "thought", "reasoning")}
"""Some models write these unasked, but a prompt may also ask for them as part of the answer."""

TAGS = TOKENS | WORDS
_FINAL_CHANNEL = re.compile(r"\s*(<\|start\|>assistant)?<\|channel\|>final<\|message\|>")


def split(text: str, tags: Mapping[str, str] = TAGS) -> tuple[str, str]:
    """The reasoning at the start of a text, and the rest. A tag anywhere else is just text."""
    thoughts, position = [], 0
    while opening := opening_at(text, position, tags):
        start = text.index(opening, position) + len(opening)
        end = text.find(tags[opening], start)
        end = len(text) if end < 0 else end  # It was cut off, so all of it is reasoning.
        thoughts.append(text[start:end].strip())
        position = end + len(tags[opening])
    if not thoughts:
        return "", text
    if final := _FINAL_CHANNEL.match(text, position):
        position = final.end()
    return "\n\n".join(filter(None, thoughts)), text[position:].lstrip()


def opening_at(text: str, position: int, tags: Mapping[str, str]) -> str:
    start = text[position : position + 200].lstrip()
    return next((opening for opening in tags if start.startswith(opening)), "")


def split_at_lone_closing(text: str) -> tuple[str, str]:
    """Many chat templates put `<think>` in the prompt, so that a reply has only `</think>`.

    An answer may also speak of that tag. It ends reasoning only after a whole line or sentence.
    """
    before, closing, after = text.partition("</think>")
    is_after_prose = re.search(r"(\A|\n|[\w)][.!?] ?)\Z", before[-3:])
    is_quoted = "<think>" in before or before.count("```") % 2 or re.match(r'\s*[\[{]+\s*"', before)
    if closing and is_after_prose and not is_quoted:
        return before.strip(), after.lstrip()
    return "", text
