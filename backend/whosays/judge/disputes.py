"""How far a claim is `mixed` because sources conflict or because only one of its parts holds."""

import numpy as np

from whosays.judge.reading import Reading
from whosays.models.interfaces import CONTRADICTS, ENTAILS

# A voice or a part counts once the model is this sure of it, and counts in full from the second figure.
_COUNTS_FROM, _COUNTS_FULLY = 0.6, 0.85
# These are rules, not fitted, so they never claim certainty.
_MOST = 0.8
# The doubt that is left where one side of a conflict gave way.
_OVERRULED = 0.12


def mixed_share(reading: Reading) -> float:
    overruled = any(read.note and not read.muted for read in reading.passages)
    return max(_OVERRULED if overruled else _MOST * _conflict(reading), _MOST * _partly_holds(reading))


def _conflict(reading: Reading) -> float:
    """1 where independent voices are evenly split, falling as one side outweighs the other."""
    backing = sum(_weight(stances[ENTAILS]) for stances in reading.voices.values())
    opposing = sum(_weight(stances[CONTRADICTS]) for stances in reading.voices.values())
    minority, majority = sorted((backing, opposing))
    return minority / max(majority, 1.0) * min(minority, 1.0)


def _partly_holds(reading: Reading) -> float:
    if not len(reading.parts):
        return 0.0
    holds = reading.parts[:, ENTAILS]
    # Reading the whole claim as true outweighs a part that was split off badly.
    fails = min(_weight(1 - holds.min()), _weight(1 - reading.joined[ENTAILS]))
    return _weight(holds.max()) * fails


def _weight(probability: float) -> float:
    return float(np.interp(probability, (_COUNTS_FROM, _COUNTS_FULLY), (0, 1)))
