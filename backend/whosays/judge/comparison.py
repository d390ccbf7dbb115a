"""Set a claim's figures and dates against a quote's, which an entailment model does only roughly."""

from dataclasses import dataclass

from whosays.schema import Difference
from whosays.text.english.quantities import Quantity, quantities
from whosays.text.words import terms


@dataclass(frozen=True)
class Comparison:
    """What became of each of the claim's figures, named by their own words."""

    matched: frozenset[str]
    unmatched: frozenset[str]
    # For unmatched figures that the quote gives another value for.
    differences: tuple[Difference, ...]


def compare(claim: str, quote: str) -> Comparison:
    claimed, stated = quantities(claim), quantities(quote)
    agreeing = [(c, s) for c in claimed for s in stated if _agree(c, s)]
    matched = frozenset(c.text for c, _ in agreeing)
    spoken_for = {s.text for _, s in agreeing}
    differences: dict[str, Difference] = {}
    for figure in claimed:
        rivals = {s.text for s in stated if _same_thing(figure, s) and s.text not in spoken_for}
        # With several rivals there is no telling which one the claim is about.
        if figure.text not in matched and len(rivals) == 1:
            differences.setdefault(figure.text, Difference(figure.text, rivals.pop()))
    return Comparison(matched, frozenset(c.text for c in claimed) - matched, tuple(differences.values()))


def telling_difference(claim: str, quote: str) -> Difference | None:
    """Return a difference fit to show: one whose two figures stand beside a common word."""
    for difference in compare(claim, quote).differences:
        if _neighbours(claim, difference.claim_says) & _neighbours(quote, difference.source_says):
            return difference
    return None


def _neighbours(text: str, figure: str) -> set[str]:
    before, _, after = text.partition(figure)
    counted = figure.split()[-1] if all(each.kind == "count" for each in quantities(figure)) else ""
    return {*terms(before)[-2:], *terms(counted), *terms(after)[:2]}


def _agree(claimed: Quantity, stated: Quantity) -> bool:
    if claimed.kind != stated.kind:
        return False
    if claimed.of and stated.of and not claimed.of & stated.of and claimed.is_open:
        return False  # Any large number fits "over 5 deaths", but only deaths should.
    # Touching is not enough for an open claim: "exactly 500" does not make "over 500" true.
    if claimed.is_open and not stated.is_open:
        return claimed.low <= (stated.low + stated.high) / 2 <= claimed.high
    return claimed.low <= stated.high and stated.low <= claimed.high


def _same_thing(claimed: Quantity, stated: Quantity) -> bool:
    return claimed.kind == stated.kind and (claimed.kind != "count" or bool(claimed.of & stated.of))
