"""The few numbers from which a verdict is decided. None tells where a case came from or how long it is."""

import math

import numpy as np

from whosays.judge.comparison import compare
from whosays.judge.reading import Reading
from whosays.models.interfaces import CONTRADICTS, ENTAILS, NEUTRAL, Floats
from whosays.text.words import terms

_FLOOR = 0.005


def features(reading: Reading) -> dict[str, float]:
    return _stances(reading) | _topic(reading) | _figures(reading)


def _stances(reading: Reading) -> dict[str, float]:
    singles = np.array([read.stances for read in reading.counted]).reshape(-1, 3)
    heard = {read.passage.voice for read in reading.counted}
    voices = np.array([row for voice, row in reading.voices.items() if voice in heard]).reshape(-1, 3)
    found = {}
    for name, column in (("for", ENTAILS), ("against", CONTRADICTS)):
        found[f"joined_{name}"] = _over_neutral(reading.joined, column)
        found[f"focused_{name}"] = _over_neutral(reading.focused, column)
        found[f"best_single_{name}"] = _log_odds(singles[:, column].max(initial=0))
        found[f"best_voice_{name}"] = _log_odds(voices[:, column].max(initial=0))
        found[f"voices_{name}"] = math.log1p(voices[:, column].sum())
    return found


def _topic(reading: Reading) -> dict[str, float]:
    passages = [read.passage for read in reading.passages]
    claimed = set(terms(reading.claim))
    stated = {term for p in passages for term in terms(p.titled(f"{p.lead_in} {p.quote}"))}
    relevance = max(passage.relevance for passage in passages)
    return {
        "relevance": relevance,
        "irrelevance": max(0.0, -relevance),
        "words_found": len(claimed & stated) / max(len(claimed), 1),
    }


def _figures(reading: Reading) -> dict[str, float]:
    counted = reading.counted
    texts = (read.passage.titled(f"{read.passage.lead_in} {read.passage.quote}") for read in counted)
    overall = compare(reading.claim, " ".join(texts))
    disputed = any(
        difference.claim_says in overall.unmatched
        for read in counted[:3]
        for difference in read.comparison.differences
    )
    return {
        "figure_disputed": float(disputed),
        "figure_missing": float(bool(overall.unmatched)),
        "figures_found": float(bool(overall.matched) and not overall.unmatched),
    }


def _over_neutral(stances: Floats, column: int) -> float:
    return math.log((stances[column] + _FLOOR) / (stances[NEUTRAL] + _FLOOR))


def _log_odds(probability: float) -> float:
    return math.log((probability + _FLOOR) / (1 - probability + _FLOOR))
