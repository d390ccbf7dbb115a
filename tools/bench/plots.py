"""The reliability diagram and the curve of precision against coverage."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tools.bench.metrics import reliability
from tools.bench.outcomes import DECIDED, Outcome, coverage, precision

# Fewer verdicts than this say little about a share.
_FEWEST = 10


def draw(pools: Mapping[str, Sequence[Outcome]], target: Path) -> None:
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    calibration, selectivity = figure.subplots(1, 2)
    calibration.plot([0.3, 1], [0.3, 1], ":", color="grey")
    for index, (name, outcomes) in enumerate(pools.items()):
        _draw_reliability(calibration, outcomes, f"C{index}", name)
        _draw_precision(selectivity, outcomes, f"C{index}")
    calibration.set(title="Reliability", xlabel="Stated probability", ylabel="Right")
    calibration.set_ylim(0.1, 1.02)
    calibration.legend(loc="lower right", fontsize="small")
    selectivity.set(
        title="Precision against coverage (dot: as shipped)", xlabel="Claims decided", ylabel="Right"
    )
    for axes in (calibration, selectivity):
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.grid(alpha=0.25)
    figure.savefig(target, dpi=110)


def _leanings(outcomes: Sequence[Outcome]) -> tuple[np.ndarray, np.ndarray]:
    """Return the probability of the likelier decided verdict, shown or not, and whether it is right."""
    verdicts = [outcome.likeliest(DECIDED) for outcome in outcomes]
    pairs = list(zip(outcomes, verdicts, strict=True))
    stated = [(outcome.result.probabilities or {}).get(verdict, 0.0) for outcome, verdict in pairs]
    return np.array(stated), np.array([outcome.truth == verdict for outcome, verdict in pairs])


def _draw_reliability(axes: Axes, outcomes: Sequence[Outcome], colour: str, name: str) -> None:
    stated, right = _leanings(outcomes)
    bins = [row for row in reliability(stated, right) if row[0] >= 0.3 and row[2] >= _FEWEST]
    means, shares, counts = np.array(bins).reshape(-1, 3).T
    axes.plot(means, shares, color=colour, label=f"{name} (n = {len(outcomes):,})")
    axes.scatter(means, shares, s=8 + 4 * np.sqrt(counts), color=colour)


def _draw_precision(axes: Axes, outcomes: Sequence[Outcome], colour: str) -> None:
    stated, right = _leanings(outcomes)
    order = np.argsort(-stated)
    decidable = np.array([outcome.truth in DECIDED for outcome in outcomes])[order]
    precisions = np.cumsum(right[order]) / np.arange(1, len(order) + 1)
    axes.plot((np.cumsum(decidable) / decidable.sum())[_FEWEST:], precisions[_FEWEST:], color=colour)
    axes.scatter([coverage(outcomes).value], [precision(outcomes).value], color=colour, zorder=3)
