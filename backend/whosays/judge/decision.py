"""From a reading to calibrated probabilities, and from those to the verdict that is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whosays.judge.comparison import compare
from whosays.judge.corroboration import corroborated, crowd, is_corroborated
from whosays.judge.disputes import asserting_voices, failing_part, mixed_share
from whosays.judge.evidence import STANCE_OF_VERDICT, deciding_passages, has_both_sides, is_quoted, unbacked
from whosays.judge.features import features
from whosays.judge.linear import Label, LinearModel
from whosays.judge.reading import Reading
from whosays.schema import VERDICTS, Verdict

# docs/accuracy.md says how these were chosen.
# Below this the arbiter is asked.
CLEAR_PROBABILITY = 0.85
# Below these, a verdict is shown as "inconclusive".
_DECIDING: Mapping[Verdict, float] = {"supported": 0.78, "refuted": 0.72}
# Among many results the probability is already discounted for how often such pages mislead.
_DECIDING_AMONG_MANY: Mapping[Verdict, float] = {"supported": 0.55, "refuted": 0.68}
_MIXED_PROBABILITY = 0.5
# The most that a verdict keeps where no quote holds one of the claim's details, or a sum is unclear.
_DOUBTED = 0.55
_SUREST_REBUTTAL = 0.92
_UNKNOWN_SUBJECT = 0.5
_COMPUTED = 0.88
# How far a ruling on this very claim moves the probabilities. Anyone can write the markup, so a ruling from
# an unknown site cannot decide alone.
_KNOWN_RULING, _UNKNOWN_RULING = 0.85, 0.45


@dataclass(frozen=True)
class VerdictModels:
    first: LinearModel[Verdict]
    # Fitted on close calls alone, with the arbiter's reading among its features.
    close_calls: LinearModel[Verdict]
    # How far that reading can be trusted, given what the other search results say.
    corroboration: LinearModel[Verdict]


def is_close_call(first: LinearModel[Verdict], reading: Reading) -> bool:
    shares = first.probabilities(features(reading))
    if not reading.counted or reading.computed or shares["out_of_context"] > 0.5:
        return False
    # The judge's surest errors are false refutations, so each refutation is a close call.
    return max(shares.values()) < CLEAR_PROBABILITY or shares["refuted"] > 0.5


def verdict_probabilities(models: VerdictModels, reading: Reading) -> dict[Verdict, float]:
    shares = corroborated(models.corroboration, probabilities_as_read(models, reading), reading)
    doubted: list[Verdict] = ["supported"] if unbacked(reading) else []
    if reading.worked and reading.worked.is_confirmed and not reading.computed:
        # Where the right figures do not settle it for code, the model is only guessing.
        doubted = ["supported", "refuted"]
    elif reading.worked and not reading.computed and not _has_a_rival_figure(reading):
        # Only a sum could refute it, and these figures are of something else.
        doubted.append("refuted")
    for verdict in doubted:
        excess = max(shares[verdict] - _DOUBTED, 0)
        shares |= {verdict: shares[verdict] - excess, "inconclusive": shares["inconclusive"] + excess}
    rulings = [(each.verdict, each.is_known) for each in reading.rulings if each.verdict != "inconclusive"]
    return moved_by_rulings(shares, rulings)


def probabilities_as_read(models: VerdictModels, reading: Reading) -> dict[Verdict, float]:
    """What the passages say, taking each page at its word."""
    model = models.first if reading.second_opinion is None else models.close_calls
    fitted = dict.fromkeys(VERDICTS, 0.0) | model.probabilities(features(reading))
    mixed: dict[Verdict, float] = {"mixed": 1.0}
    shares = _moved(fitted, mixed, mixed_share(reading))
    if reading.computed:
        shares = _moved(shares, {"supported" if reading.computed.sum.agrees else "refuted": 1.0}, _COMPUTED)
    if not reading.rebuttals:
        return shares
    denying = len(reading.rebuttals) / (len(reading.rebuttals) + asserting_voices(reading))
    strength = min(reading.rebuttals[0].strength, _SUREST_REBUTTAL) * min(1.0, 2 * denying)
    towards: dict[Verdict, float] = {"refuted": denying**2, "mixed": 1 - denying**2}
    return _moved(shares, towards, strength)


def unsettled(shares: Mapping[Verdict, float]) -> dict[Verdict, float]:
    return _moved(shares, {"inconclusive": 1.0}, _UNKNOWN_SUBJECT)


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
    is_ruled = any(ruling.verdict == likeliest for ruling in reading.rulings)
    if likeliest in STANCE_OF_VERDICT:
        # No verdict without a quote or a ruling that the reader can look at.
        is_sure = probabilities[likeliest] >= _bar(likeliest, reading)
        return likeliest if is_sure and (is_ruled or is_quoted(reading, likeliest)) else "inconclusive"
    # "Mixed" too must show something: both sides, or what fails.
    is_shown = is_ruled or failing_part(reading) or has_both_sides(reading) or _lacks_a_detail(reading)
    return likeliest if is_shown and probabilities[likeliest] >= _MIXED_PROBABILITY else "inconclusive"


def _bar(verdict: Verdict, reading: Reading) -> float:
    weight = crowd(reading) if verdict == "refuted" or is_corroborated(reading) else 0.0
    return (1 - weight) * _DECIDING[verdict] + weight * _DECIDING_AMONG_MANY[verdict]


def _has_a_rival_figure(reading: Reading) -> bool:
    return any(compare(reading.claim, read.passage.quote).differences for read in reading.counted)


def _lacks_a_detail(reading: Reading) -> bool:
    return bool(deciding_passages(reading, "supports") and unbacked(reading))


def _moved(start: Mapping[Label, float], towards: Mapping[Label, float], share: float) -> dict[Label, float]:
    return {label: (1 - share) * start[label] + share * towards.get(label, 0) for label in start}
