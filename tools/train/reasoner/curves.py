"""The plot of a run: its loss, and its accuracy against the number of examples."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

_POINTS = 5
# These are true or false. The rest have one of six ratings.
_TWO_WAY = ("vitaminc", "fm2", "scifact")


def held_out_accuracy(
    steps: Sequence[Mapping[str, Any]], batch: int
) -> dict[str, list[tuple[int, float, int]]]:
    """Return points of examples learnt from, accuracy and n. Pass the steps of the first epoch.

    Each label is scored before the model learns from it, so no example needs to be kept back.
    """
    curves: dict[str, list[tuple[int, float, int]]] = {"true or false": [], "six ratings": []}
    for stretch in np.array_split(np.arange(len(steps)), min(_POINTS, len(steps))):
        answers = [answer for at in stretch for answer in steps[at]["answers"]]
        for points, is_two_way in zip(curves.values(), (True, False), strict=True):
            if right := [is_right for route, is_right in answers if (route in _TWO_WAY) == is_two_way]:
                points.append((round(stretch.mean() * batch), sum(right) / len(right), len(right)))
    return curves


def draw(losses: Sequence[float], curves: Mapping[str, Sequence[tuple[int, float, int]]], path: Path) -> None:
    figure = Figure(figsize=(9, 3), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.plot(range(1, len(losses) + 1), losses, color="grey", linewidth=0.5)
    left.set(xlabel="step", ylabel="loss per token of the reply", ylim=(0, None))
    for name, points in curves.items():
        examples, shares, counts = np.array(points).reshape(-1, 3).T
        margins = 1.96 * np.sqrt(shares * (1 - shares) / counts)
        right.errorbar(examples, shares, margins, marker="o", capsize=3, label=name)
    right.set(xlabel="examples learnt from", ylabel="labels right, on unseen examples", ylim=(0, 1))
    right.legend(frameon=False)
    figure.savefig(path, dpi=110)
