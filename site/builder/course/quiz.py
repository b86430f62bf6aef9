"""A lesson's `quiz.toml`."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from ..cache import digest
from ..sources import Place, Strict, parse_toml, read_text
from .markdown import Text, parse_line, parse_text


class OptionEntry(Strict):
    text: str = Field(min_length=1)
    why: str = Field(min_length=1)
    correct: bool = False


class QuestionEntry(Strict):
    id: str = ""
    ask: str = Field(min_length=1)
    options: list[OptionEntry] = Field(min_length=2)

    @model_validator(mode="after")
    def has_one_answer(self) -> Self:
        correct = sum(option.correct for option in self.options)
        if correct != 1:
            raise ValueError(f"Exactly one option needs `correct = true`, but {correct} have it.")
        if len({option.text for option in self.options}) < len(self.options):
            raise ValueError("Two options of this question have the same text. Change one.")
        return self


class QuizFile(Strict):
    questions: list[QuestionEntry]


@dataclass(frozen=True)
class Option:
    id: str
    text: Text
    why: Text
    correct: bool


@dataclass(frozen=True)
class Question:
    id: str
    ask: Text
    options: tuple[Option, ...]

    @property
    def texts(self) -> list[Text]:
        return [self.ask, *(text for option in self.options for text in (option.text, option.why))]


def load_quiz(file: Path, examples: Path) -> tuple[Question, ...]:
    source = read_text(file)
    at = partial(Place(file).at, source, "questions")
    questions: dict[str, Question] = {}
    for number, entry in enumerate(parse_toml(QuizFile, source, Place(file)).questions):
        options = tuple(
            Option(
                _id_of(option.text),
                parse_line(option.text, at(number, "options", index, "text")),
                parse_text(option.why, at(number, "options", index, "why"), examples),
                option.correct,
            )
            for index, option in enumerate(entry.options)
        )
        ask = parse_text(entry.ask, at(number, "ask"), examples)
        question = Question(entry.id or _id_of(entry.ask), ask, options)
        if questions.setdefault(question.id, question) is not question:
            raise at(number).error("An earlier question has the same `id`. Give each its own.")
    return tuple(questions.values())


def _id_of(text: str) -> str:
    """Made from the words and not the position, so that saved answers survive reordering."""
    return digest(" ".join(text.split()).encode())
