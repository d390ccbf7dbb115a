"""From a reading to calibrated probabilities, and from those to the verdict that is shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from whosays.judge.disputes import mixed_share
from whosays.judge.evidence import STANCE_OF_VERDICT, deciding_passages
from whosays.judge.features import features
from whosays.judge.linear import LinearModel
from whosays.judge.reading import Reading
from whosays.judge.rulings import Ruling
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
    probabilities = _moved(model.probabilities(features(reading)), {"mixed": 1.0}, mixed_share(reading))
    rulings = [ruling for ruling in reading.rulings if ruling.verdict != "inconclusive"]
    if not rulings:
        return probabilities
    known = [ruling for ruling in rulings if _is_known(ruling)]
    ruled = [ruling.verdict for ruling in known or rulings]
    shares = {verdict: ruled.count(verdict) / len(ruled) for verdict in ruled}
    return _moved(probabilities, shares, _KNOWN_RULING if known else _UNKNOWN_RULING)


def shown_verdict(probabilities: Mapping[Verdict, float], reading: Reading) -> Verdict:
    likeliest = max(probabilities, key=probabilities.__getitem__)
    if likeliest == "out_of_context":
        return likeliest
    if stance := STANCE_OF_VERDICT.get(likeliest):
        # No verdict without a quote or a ruling that the reader can look at.
        backed = deciding_passages(reading, stance) or any(r.verdict == likeliest for r in reading.rulings)
        return likeliest if backed and probabilities[likeliest] >= DECIDING_PROBABILITY else "inconclusive"
    return likeliest if probabilities[likeliest] >= _MIXED_PROBABILITY else "inconclusive"


def _moved(
    start: Mapping[Verdict, float], towards: Mapping[Verdict, float], share: float
) -> dict[Verdict, float]:
    return {
        verdict: (1 - share) * start.get(verdict, 0) + share * towards.get(verdict, 0) for verdict in VERDICTS
    }


def _is_known(ruling: Ruling) -> bool:
    return ruling.document.trusted or ruling.document.kind in ("fact-checker", "news")
