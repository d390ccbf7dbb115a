"""A multinomial logistic regression over named features, stored as JSON."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, Self, TypeVar

import numpy as np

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
        scores = np.array(
            [
                bias + sum(weight * features[name] for name, weight in self.weights[label].items())
                for label, bias in self.bias.items()
            ]
        )
        odds = np.exp(scores - scores.max())
        return dict(zip(self.bias, map(float, odds / odds.sum()), strict=True))
