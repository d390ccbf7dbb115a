"""A multinomial logistic regression over named features, stored as JSON."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, Self, TypeVar

Label = TypeVar("Label", bound=str)


@dataclass(frozen=True)
class LinearModel(Generic[Label]):
    bias: Mapping[Label, float]
    weights: Mapping[Label, Mapping[str, float]]

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")

    def probabilities(self, features: Mapping[str, float]) -> dict[Label, float]:
        scores = {
            label: bias + sum(weight * features[name] for name, weight in self.weights[label].items())
            for label, bias in self.bias.items()
        }
        odds = {label: math.exp(score - max(scores.values())) for label, score in scores.items()}
        return {label: value / sum(odds.values()) for label, value in odds.items()}
