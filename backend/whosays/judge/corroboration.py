"""How far a reading of search results can be trusted, given who else says so and who doubts it.

Among many results some page asserts nearly anything, so the fitted correction grows with their number. It is
nothing for a source text or the library, which the reader chose, and for the only page that there is.
"""

import math
from collections.abc import Callable, Mapping

from whosays.judge.evidence import denials, is_quoted
from whosays.judge.linear import LinearModel
from whosays.judge.mentions import Mention
from whosays.judge.reading import Reading
from whosays.models.interfaces import CONTRADICTS, ENTAILS
from whosays.schema import SourceKind, Verdict
from whosays.text.words import QUOTE_MARK

# Sites that answer for what they publish. A fact-checker does too, but repeats claims for a living.
ACCOUNTABLE: tuple[SourceKind, ...] = ("reference", "government", "academic", "news")
FLOOR = 0.002
# From this many voices the correction applies in full.
_CROWD = 8
# A fainter lean against the claim is found as often for true claims as for false ones.
_LEANS_AGAINST = 0.3


def corroborated(
    model: LinearModel[Verdict], shares: Mapping[Verdict, float], reading: Reading
) -> dict[Verdict, float]:
    if not (found := corroboration_features(shares, reading)):
        return dict(shares)
    factors = model.probabilities(found)
    odds = {verdict: (share + FLOOR) * factors[verdict] for verdict, share in shares.items()}
    return {verdict: value / sum(odds.values()) for verdict, value in odds.items()}


def crowd(reading: Reading) -> float:
    """How far the correction applies, from 0 to 1."""
    # The reader has said whom to believe.
    speaking = [read.passage.document for read in reading.counted if read.stances[:2].max() > 0.5]
    voices = len({passage.voice for passage in reading.ranked if not passage.document.from_library})
    if any(page.trusted or page.from_library for page in speaking) or not (reading.is_searched and voices):
        return 0.0
    # What an encyclopaedia plainly states is seldom a rumour.
    return min(1.0, (voices - 1) / (_CROWD - 1)) * max(0.0, 1 - _asserting(reading, "reference"))


def has_grounds(verdict: Verdict, shares: Mapping[Verdict, float], reading: Reading) -> bool:
    if verdict == "refuted" and shares[verdict] < max(_LEANS_AGAINST, shares["supported"]):
        return bool(denials(reading, verdict))
    return is_quoted(reading, verdict)


def corroboration_features(shares: Mapping[Verdict, float], reading: Reading) -> dict[str, float]:
    if not (weight := crowd(reading)):
        return {}
    found = {"results": 1.0} | {f"as read {v}": math.log(share + 0.01) for v, share in shares.items()}
    found |= {f"grounds for {v}": float(has_grounds(v, shares, reading)) for v in ("supported", "refuted")}
    found |= {
        "sites asserting": _asserting(reading, *ACCOUNTABLE, "unknown"),
        "accountable sites asserting": math.log1p(_asserting(reading, *ACCOUNTABLE)),
        "voices contradicting": math.log1p(sum(float(row[CONTRADICTS]) for row in reading.voices.values())),
    }
    # Doubts tell even among a few results.
    return {name: weight * value for name, value in found.items()} | _doubts(reading)


def is_corroborated(reading: Reading) -> bool:
    return sum(weight > 0.5 for weight in _assertions(reading, *ACCOUNTABLE, "unknown")) >= 2


def _asserting(reading: Reading, *kinds: SourceKind) -> float:
    return sum(_assertions(reading, *kinds))


def _assertions(reading: Reading, *kinds: SourceKind) -> list[float]:
    """Return how surely each voice of those kinds says the claim in its own words."""
    surest: dict[str, float] = {}
    for read, mention in zip(reading.passages, reading.mentions, strict=False):
        if read.counts and read.passage.document.kind in kinds:
            voice = read.passage.voice
            # One sentence must say it, and its page as a whole agree: a headline alone is weak.
            says = math.sqrt(read.stances[ENTAILS] * reading.voices[voice][ENTAILS])
            # Many sites quoting one politician are not many findings.
            is_quoting = QUOTE_MARK.search(read.passage.quote) and not QUOTE_MARK.search(reading.claim)
            own = mention.position.shares["asserts"] ** 2 * (0.5 if is_quoting else 1)
            surest[voice] = max(surest.get(voice, 0.0), says * own)
    return list(surest.values())


def _doubts(reading: Reading) -> dict[str, float]:
    def voices(weight: Callable[[Mention], float]) -> float:
        most: dict[str, float] = {}
        for mention in reading.mentions:
            voice = mention.passage.voice
            most[voice] = max(most.get(voice, 0.0), (weight(mention) * mention.overlap) ** 2)
        return math.log1p(sum(most.values()))

    return {
        "voices denying": voices(lambda each: each.position.disowned),
        "voices only reporting": voices(lambda each: each.position.shares["reports"]),
        "fact-checkers examining": voices(lambda each: each.passage.document.kind == "fact-checker"),
    }
