"""Triple-R's six-point scale, from the verdict's probabilities."""

import math
from collections.abc import Mapping

from whosays.types import VERDICT_OF_RATING, Rating, Verdict


def rating_features(probabilities: Mapping[Verdict, float]) -> dict[str, float]:
    return {verdict: math.log(probability + 0.01) for verdict, probability in probabilities.items()}


def shown_rating(probabilities: Mapping[Rating, float], verdict: Verdict) -> Rating | None:
    """Return the likeliest of the ratings that agree with the verdict. An undecided one has none."""
    agreeing = [rating for rating in probabilities if VERDICT_OF_RATING[rating] == verdict]
    return max(agreeing, key=probabilities.__getitem__, default=None)
