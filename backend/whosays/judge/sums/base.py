"""What every kind of sum works with, and gives back."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from whosays.schema import Passage, by_document
from whosays.text.english.arithmetic import NUMBERED, ONLY
from whosays.text.english.numerals import in_digits, value_of
from whosays.text.english.quantities import Quantity, single_quantities

# A result this close to the claim's figure may be the same one, loosely put.
_NEAR_MISS = 0.12


@dataclass(frozen=True)
class Figure:
    quantity: Quantity
    passage: Passage
    # As the quote has it.
    text: str

    @property
    def value(self) -> float:
        return self.quantity.value

    def follows(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.passage.quote, max(0, self.quantity.start - 60), self.quantity.start))


@dataclass(frozen=True)
class Sum:
    text: str
    operands: tuple[Figure, ...]
    agrees: bool
    # False for a near miss, another period, or a list that may go on.
    is_clear: bool
    # The claim with the source's own figures in place of its result. The source must entail each.
    probes: tuple[str, ...]
    # What stands for the source there, if not the operands' sentences.
    premise: str = ""
    # Further pairs of a premise and what it must entail.
    conditions: tuple[tuple[str, str], ...] = ()
    # Other lines that the sum rests on, such as a table's headers.
    context: tuple[Passage, ...] = ()


def figures_by_document(passages: Sequence[Passage]) -> list[list[Figure]]:
    """Each document's figures and dates, in reading order."""
    return [
        [
            Figure(each, passage, passage.quote[each.start : each.end])
            for passage in sorted(group, key=lambda passage: passage.start)
            for each in single_quantities(passage.quote)
            if each.kind != "count" or each.of or not NUMBERED.search(passage.quote, 0, each.start)
        ]
        for group in by_document(passages)
    ]


def outcome(claimed: Quantity, value: float, doubt: float = 0.0) -> tuple[bool, bool]:
    """Say whether `value`, give or take `doubt`, is as claimed, and whether that is clear."""
    if claimed.low <= value <= claimed.high:
        return True, True
    miss = max(claimed.low - value, value - claimed.high)
    return False, miss > max(doubt, _NEAR_MISS * abs(claimed.value))


def holds_its_total(figures: Sequence[Figure]) -> bool:
    """As where a table's last row is "UK", under its regions."""
    total = sum(each.value for each in figures)
    return len(figures) > 2 and any(math.isclose(2 * each.value, total) for each in (figures[0], figures[-1]))


def overlap(one: Quantity, other: Quantity) -> bool:
    return one.kind == other.kind and one.low <= other.high and other.low <= one.high


def with_figure(claim: str, claimed: Quantity, words: str) -> str:
    return ONLY.sub("", claim[: claimed.start]) + words + claim[claimed.end :]


def as_said(claim: str, claimed: Quantity) -> str:
    return claim[claimed.start : claimed.end]


def number(value: float, signed: bool = False) -> str:
    text = in_digits(round(abs(value), 2 if abs(value) < 10 else 1))
    return ("−" if value < 0 else "+" * signed) + text


def like(figure: Figure, value: float, signed: bool = False) -> str:
    """Write `value` with the figure's currency sign, or in its unit."""
    kind, numeral = figure.quantity.kind, figure.quantity.numeral
    if len(kind) == 1:
        return re.sub(r"(?=\d)", kind, number(value, signed), count=1)
    if kind == "count" or not figure.value:
        return number(value, signed)
    per_unit = figure.value / value_of(numeral)
    return number(value / abs(per_unit), signed) + figure.quantity.text.partition(numeral)[2]


def listed(figures: Sequence[Figure]) -> str:
    *others, last = (figure.text for figure in figures)
    return f"{', '.join(others)} and {last}" if others else last
