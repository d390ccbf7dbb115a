"""The few numbers from which a verdict is decided. None tells where a case came from."""

import math

from whosays.judge.comparison import compare
from whosays.judge.reading import Reading
from whosays.models.interfaces import CONTRADICTS, ENTAILS, NEUTRAL, Floats
from whosays.text.words import terms

# Below these, differences in a model's probabilities are noise. The arbiter's run far closer to zero.
_FLOOR, _ARBITER_FLOOR = 0.005, 0.0003
_SIDES = {"for": ENTAILS, "against": CONTRADICTS}


def features(reading: Reading) -> dict[str, float]:
    found = _leans("joined", reading.joined, _FLOOR) | _topic(reading)
    if reading.second_opinion is not None:
        # Close calls are few, and more features fitted them worse.
        return found | _leans("second_opinion", reading.second_opinion, _ARBITER_FLOOR)
    return found | _leans("focused", reading.focused, _FLOOR) | _best_singles(reading) | _figures(reading)


def _leans(name: str, stances: Floats, floor: float) -> dict[str, float]:
    neutral = stances[NEUTRAL] + floor
    return {
        f"{name}_{side}": math.log((stances[column] + floor) / neutral) for side, column in _SIDES.items()
    }


def _best_singles(reading: Reading) -> dict[str, float]:
    best = {
        side: max((read.stances[at] for read in reading.counted), default=0) for side, at in _SIDES.items()
    }
    return {f"best_single_{side}": math.log((p + _FLOOR) / (1 - p + _FLOOR)) for side, p in best.items()}


def _topic(reading: Reading) -> dict[str, float]:
    passages = [read.passage for read in reading.passages]
    claimed = set(terms(reading.claim))
    stated = {term for p in passages for term in terms(p.titled(f"{p.lead_in} {p.quote}"))}
    relevance = max(passage.relevance for passage in passages)
    return {
        "relevance": relevance,
        "irrelevance": max(0.0, -relevance),
        # The more a claim says, the likelier it is that only some of it holds.
        "claim_terms": math.log1p(len(claimed)),
        "words_found": len(claimed & stated) / max(len(claimed), 1),
    }


def _figures(reading: Reading) -> dict[str, float]:
    counted = reading.counted
    texts = (read.passage.titled(f"{read.passage.lead_in} {read.passage.quote}") for read in counted)
    overall = compare(reading.claim, " ".join(texts))
    disputed = any(
        difference.claim_says in overall.unmatched
        for read in counted[:3]
        for difference in compare(reading.claim, read.passage.quote).differences
    )
    return {
        "figure_disputed": float(disputed),
        "figure_missing": float(bool(overall.unmatched)),
        "figures_found": float(bool(overall.matched) and not overall.unmatched),
    }
