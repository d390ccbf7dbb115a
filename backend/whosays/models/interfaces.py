"""What the stages need from a model, whichever runtime is behind it."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from whosays.runtime.trace import Trace

Floats = NDArray[np.float32]

# The columns of `EntailmentModel.predict`, in the order of `whosays.schema.STANCES`.
ENTAILS, CONTRADICTS, NEUTRAL = range(3)


class RelevanceModel(Protocol):
    def score(self, query: str, passages: Sequence[str]) -> Floats:
        """Return a logit for each passage: how well it answers the query."""


class EmbeddingModel(Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """Return each text's `[CLS]` vector, not normalised."""


class EntailmentModel(Protocol):
    def predict(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """Return a row of three probabilities for each (premise, hypothesis)."""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


class LanguageModel(Protocol):
    @property
    def tuned(self) -> bool:
        """Whether it was fine-tuned on this project's own prompts."""

    def generate(
        self, messages: Sequence[Message], *, max_tokens: int, trace: Trace, prefill: str = ""
    ) -> Generator[str, None, None]:
        """Yield the reply that follows `prefill`, piece by piece. Closing the generator stops the model.

        Message content is only ever text: it cannot become a control token.
        """


@runtime_checkable
class ScoringModel(Protocol):
    def next_tokens(self, messages: Sequence[Message], prefill: str) -> dict[str, float]:
        """Return the likeliest tokens to follow `prefill`, each with its probability."""
