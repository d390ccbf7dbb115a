"""How much a sentence is worth checking: a logistic regression over its words and their shapes."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

from whosays.fitted import FITTED

MODEL_FILE = FITTED / "checkworthy.json"

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[$%?]")
_NUMBER_WORDS = frozenset(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty "
    "seventy eighty ninety hundred hundreds thousand thousands million millions billion billions trillion "
    "half third double doubled twice percent".split()
)


@dataclass(frozen=True)
class WorthModel:
    bias: float
    weights: Mapping[str, float]

    @classmethod
    def load(cls, path: Path = MODEL_FILE) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path = MODEL_FILE) -> None:
        path.write_text(json.dumps(asdict(self), indent=0, sort_keys=True) + "\n", encoding="utf-8")

    def score(self, sentence: str) -> float:
        """Return a score from 0 to 1. From a half up, the sentence is worth checking."""
        weigh = self.weights.get
        total = self.bias + sum(weigh(name, 0.0) * value for name, value in features(sentence).items())
        return (1 + math.tanh(total / 2)) / 2


def features(sentence: str) -> dict[str, float]:
    tokens = _TOKEN.findall(sentence)
    if not tokens:
        return {}
    words = ["0" if token[0].isdigit() else token.lower() for token in tokens]
    shapes = [_shape(token, index) for index, token in enumerate(tokens)]
    names = {*words, *shapes, *(f"{a} {b}" for a, b in pairwise(["^", *words]))}
    names |= {f"{a} {b}" for a, b in pairwise(["^", *shapes])}
    names |= {f"{word[:5]}-" for word in words if len(word) > 5}
    counts = {
        f"count {shape}": math.log1p(shapes.count(shape)) / 3 for shape in ("NUMBER", "YEAR", "NAME", "-ED")
    }
    length = {"length": math.log(len(tokens)) / 3}
    return dict.fromkeys(names, len(names) ** -0.5) | counts | length


def _shape(token: str, index: int) -> str:
    word = token.lower()
    if word[0].isdigit() or word in _NUMBER_WORDS:
        return "YEAR" if len(word) == 4 and word.startswith(("18", "19", "20")) else "NUMBER"
    if index and len(token) > 1 and token[0].isupper():
        return "NAME"
    if len(word) <= 4:
        return word
    return next(
        (f"-{end.upper()}" for end in ("ed", "ing", "est", "er", "ly", "s") if word.endswith(end)), "WORD"
    )
