"""What a measure reports."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Target:
    measure: str
    target: str
    found: str
    # None where the run gave nothing to hold against the target.
    met: bool | None

    @property
    def cells(self) -> tuple[str, ...]:
        outcome = "not measured" if self.met is None else "met" if self.met else "**missed**"
        return self.measure, self.target, self.found, outcome


@dataclass(frozen=True)
class Figures:
    targets: Sequence[Target]
    # Markdown for the measure's own section.
    details: str


def median(values: Sequence[float]) -> float:
    return statistics.median(values)


def spread(seconds: Sequence[float]) -> str:
    """The median and the 95th percentile."""
    return f"{median(seconds):.3f} / {np.percentile(seconds, 95):.3f}" if seconds else ""
