"""What step 2 needs from a teacher, wherever it runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from whosays.models.interfaces import Message


@dataclass(frozen=True)
class Question:
    id: str
    messages: Sequence[Message]
    seed: int


class Teacher(Protocol):
    def answer(self, questions: Sequence[Question]) -> Iterator[tuple[Question, str]]:
        """Yield each question with its reply, in any order."""

    def close(self) -> None: ...
