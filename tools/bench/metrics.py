"""Scores over labelled answers, with bootstrap intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.str_]
Metric = Callable[[Labels, Labels], float]

RESAMPLES = 1000
CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def accuracy(truth: Labels, answers: Labels) -> float:
    return float(np.mean(truth == answers))


def macro_f1(truth: Labels, answers: Labels) -> float:
    """Averaged over the labels that occur in `truth`."""
    scores = [
        2
        * np.sum((truth == label) & (answers == label))
        / (np.sum(truth == label) + np.sum(answers == label))
        for label in np.unique(truth)
    ]
    return float(np.mean(scores))


def balanced_accuracy(truth: Labels, answers: Labels) -> float:
    return float(np.mean([np.mean(answers[truth == label] == label) for label in np.unique(truth)]))


def estimate(score: Callable[[NDArray[np.int64]], float], groups: Sequence[str]) -> Estimate:
    """Return `score` of all rows, with a 95% interval. Rows that share a page are resampled together."""
    if not groups:
        return Estimate(np.nan, np.nan, np.nan)
    keys = np.array(groups)
    members = [np.flatnonzero(keys == key) for key in np.unique(keys)]
    draws = np.random.default_rng(0).integers(len(members), size=(RESAMPLES, len(members)))
    scores = [score(np.concatenate([members[index] for index in draw])) for draw in draws]
    low, high = np.nanpercentile(scores, [2.5, 97.5])
    return Estimate(score(np.arange(len(keys))), float(low), float(high))


def mean(flags: Sequence[float], groups: Sequence[str]) -> Estimate:
    values = np.array(flags)
    return estimate(lambda rows: float(values[rows].mean()), groups)


def reliability(confidence: NDArray[np.float64], right: NDArray[np.bool_]) -> list[tuple[float, float, int]]:
    """Return mean confidence, share right and count for each tenth of the scale that holds any."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    inside = (bins == index for index in np.unique(bins))
    return [(float(confidence[i].mean()), float(right[i].mean()), int(i.sum())) for i in inside]


def calibration_error(confidence: NDArray[np.float64], right: NDArray[np.bool_]) -> float:
    gaps = (abs(stated - seen) * count for stated, seen, count in reliability(confidence, right))
    return sum(gaps) / len(right) if len(right) else float("nan")
