"""From a reading to calibrated probabilities, and from those to the verdict that is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whosays.judge.disputes import mixed_share
from whosays.judge.evidence import STANCE_OF_VERDICT, deciding_passages
from whosays.judge.features import features
from whosays.judge.linear import Label, LinearModel
from whosays.judge.reading import Reading
from whosays.types import VERDICTS, Verdict

# docs/accuracy.md says how these two were chosen.
# Below this the arbiter is asked.
CLEAR_PROBABILITY = 0.85
# Below this, "supported" or "refuted" is shown as "inconclusive".
DECIDING_PROBABILITY = 0.8
_MIXED_PROBABILITY = 0.5
# How far a ruling on this very claim moves the probabilities. Anyone can write the markup, so a ruling from
# an unknown site cannot decide alone.
_KNOWN_RULING, _UNKNOWN_RULING = 0.85, 0.45


@dataclass(frozen=True)
class VerdictModels:
    first: LinearModel[Verdict]
    # Fitted on close calls alone, with the arbiter's reading among its features.
    close_calls: LinearModel[Verdict]


def is_close_call(first: LinearModel[Verdict], reading: Reading) -> bool:
    shares = first.probabilities(features(reading))
    if not reading.counted or shares["out_of_context"] > 0.5:
        return False
    # The judge's surest errors are false refutations, so each refutation is a close call.
    return max(shares.values()) < CLEAR_PROBABILITY or shares["refuted"] > 0.5


def verdict_probabilities(models: VerdictModels, reading: Reading) -> dict[Verdict, float]:
    model = models.first if reading.second_opinion is None else models.close_calls
    fitted = dict.fromkeys(VERDICTS, 0.0) | model.probabilities(features(reading))
    rulings = [(each.verdict, each.is_known) for each in reading.rulings if each.verdict != "inconclusive"]
    return moved_by_rulings(_moved(fitted, {"mixed": 1.0}, mixed_share(reading)), rulings)


def moved_by_rulings(
    start: Mapping[Label, float], rulings: Sequence[tuple[Label, bool]]
) -> dict[Label, float]:
    """Each ruling is a label, and whether its publisher is known. Known ones silence the rest."""
    known = [label for label, is_known in rulings if is_known]
    ruled = known or [label for label, _ in rulings]
    if not ruled:
        return dict(start)
    shares = {label: ruled.count(label) / len(ruled) for label in ruled}
    return _moved(start, shares, _KNOWN_RULING if known else _UNKNOWN_RULING)


def shown_verdict(probabilities: Mapping[Verdict, float], reading: Reading) -> Verdict:
    likeliest = max(probabilities, key=probabilities.__getitem__)
    if likeliest == "out_of_context":
        return likeliest
    if stance := STANCE_OF_VERDICT.get(likeliest):
        # No verdict without a quote or a ruling that the reader can look at.
        backed = deciding_passages(reading, stance) or any(r.verdict == likeliest for r in reading.rulings)
        return likeliest if backed and probabilities[likeliest] >= DECIDING_PROBABILITY else "inconclusive"
    return likeliest if probabilities[likeliest] >= _MIXED_PROBABILITY else "inconclusive"


def _moved(start: Mapping[Label, float], towards: Mapping[Label, float], share: float) -> dict[Label, float]:
    return {label: (1 - share) * start[label] + share * towards.get(label, 0) for label in start}
