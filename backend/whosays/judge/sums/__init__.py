"""The sums that an entailment model cannot do, done by code.

Code knows what "$1,000 to $1,050" comes to, but not whether those are the claim's rents. So each sum restates
the claim with the source's own figures, and decides only if the models find that the source says just that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from whosays.judge.details import unbacked_details
from whosays.judge.mentions import Ask
from whosays.judge.premises import joined_premise
from whosays.judge.sums.base import Sum, figures_by_document
from whosays.judge.sums.change import change_sums
from whosays.judge.sums.elapsed import elapsed_sums
from whosays.judge.sums.parts import margin_sums, range_sums, share_sums, total_sums
from whosays.judge.sums.tables import table_sums
from whosays.models.interfaces import ENTAILS
from whosays.schema import Document, Passage, Stance
from whosays.text.tables import table_at
from whosays.text.words import is_negated, terms

# The judge's bar for a note, and for the arbiter's time. Then the arbiter's bar for a verdict.
_LIKELY, _CONFIRMED = 0.25, 0.8
_MOST_SUMS, _MOST_CONFIRMED = 12, 3


@dataclass(frozen=True)
class Worked:
    sum: Sum
    # The operands are about the claim's subject, measure and period.
    is_confirmed: bool = False
    decides: bool = False

    @property
    def stance(self) -> Stance:
        return "neutral" if not self.decides else "supports" if self.sum.agrees else "refutes"

    @property
    def passages(self) -> list[Passage]:
        return list(dict.fromkeys(operand.passage for operand in self.sum.operands))


def likely_sums(judge: Ask, claim: str, passages: Sequence[Passage]) -> list[Sum]:
    """Return the sums that may bear on the claim, the likeliest first."""
    sums = [] if is_negated(claim) else islice(all_sums(claim, passages), _MOST_SUMS)
    scored = sorted(((_sureness(judge, each), each) for each in sums), key=lambda pair: -pair[0])
    return [each for sureness, each in scored[:_MOST_CONFIRMED] if sureness >= _LIKELY]


def work_out(arbiter: Ask, sums: Sequence[Sum]) -> Worked:
    confirmed = [each for each in sums if _sureness(arbiter, each) >= _CONFIRMED]
    if not (clear := [each for each in confirmed if each.is_clear]):
        return Worked((confirmed or sums)[0], bool(confirmed))
    # Two periods, say, of which the claim names neither.
    return Worked(clear[0], True, decides=all(each.agrees == clear[0].agrees for each in clear))


def all_sums(claim: str, passages: Sequence[Passage]) -> Iterator[Sum]:
    yield from table_sums(claim, passages)
    said = set(terms(claim))
    prose = [each for each in passages if not table_at(each.document.text, each.start)]
    for figures in figures_by_document(prose):
        if any(said.intersection(terms(each.passage.titled(each.passage.quote))) for each in figures):
            for kind in (change_sums, elapsed_sums, total_sums, share_sums, range_sums, margin_sums):
                yield from kind(claim, figures)


def _sureness(ask: Ask, worked: Sum) -> float:
    passages = list(dict.fromkeys([*(each.passage for each in worked.operands), *worked.context]))
    premise = worked.premise.lstrip(". ") or joined_premise(passages)
    if worked.premise:
        passages = [Passage(Document(premise), 0, len(premise))]
    # The model overlooks a name or a year that is not there.
    if any(unbacked_details(probe, passages) for probe in worked.probes):
        return 0.0
    pairs = [*((premise, probe) for probe in worked.probes), *worked.conditions]
    return float(ask(pairs)[:, ENTAILS].min())
