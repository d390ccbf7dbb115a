"""Ages and durations, from two dates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from whosays.judge.sums.base import Figure, Sum, as_said, number, outcome, overlap
from whosays.text.english import arithmetic as english
from whosays.text.english.grammar import first_verb
from whosays.text.english.quantities import YEAR_DAYS, Quantity, calendar_day, quantities

_MOST_DATES = 4
_YEAR_HOURS = 8766
_UNITS = {"years": _YEAR_HOURS, "months": _YEAR_HOURS / 12, "days": 24}


def elapsed_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    dates = [each for each in figures if each.quantity.kind == "date" and not each.quantity.is_open]
    in_order = sorted(dates[:_MOST_DATES], key=lambda date: date.value)
    spans = [(first, last) for first, last in combinations(in_order, 2) if first.quantity.high < last.value]
    for claimed in (each for each in quantities(claim) if each.kind in ("count", "duration")):
        # Where the source gives that very figure, there is nothing to work out.
        if any(overlap(claimed, each.quantity) for each in figures):
            continue
        if english.AGE.search(claim, 0, claimed.start):
            yield from (
                _age(claim, claimed, *span) for span in spans if span[0].follows(english.BEFORE_A_BIRTH)
            )
        elif claimed.kind == "duration" and not english.AFTER_NO_DURATION.match(claim, claimed.end):
            for first, last in spans:
                worked = _duration(claim, claimed, first, last)
                # Two terms of office may add up to the claim.
                is_one_of_two = sum(each.passage == first.passage for each in dates) > 3
                yield replace(worked, is_clear=False) if is_one_of_two and not worked.agrees else worked


def _age(claim: str, claimed: Quantity, born: Figure, then: Figure) -> Sum:
    opening = english.AGE.search(claim, 0, claimed.start)
    ending = english.AFTER_AN_AGE.match(claim, claimed.end)
    assert opening
    assert ending
    # Without their days, the dates leave two ages open.
    least = math.floor((then.quantity.low - born.quantity.high) / YEAR_DAYS)
    most = math.floor((then.quantity.high - born.quantity.low) / YEAR_DAYS)
    per_year = _YEAR_HOURS if claimed.kind == "duration" else 1
    fits = [claimed.low <= age * per_year <= claimed.high for age in (least, most)]
    died = " died" if opening["lived"] or ending["death"] else ""
    event = f"{claim[: opening.start()]}{died}{claim[ending.end() :]}"
    subject = claim[: min(first_verb(claim) or len(claim), opening.start())].strip()
    return Sum(
        f"{born.text} to {then.text} is an age of {' or '.join(map(str, dict.fromkeys((least, most))))}; "
        f"the claim says {as_said(claim, claimed)}",
        (born, then),
        any(fits),
        all(fits) or not any(fits) or not claimed.is_open,
        (f"{subject} was born in {_year(born)}.", f"{' '.join(event.split()).rstrip('.')} in {_year(then)}."),
    )


def _duration(claim: str, claimed: Quantity, first: Figure, last: Figure) -> Sum:
    def hours(start: float, end: float) -> float:
        return 24.0 * (calendar_day(end) - calendar_day(start))

    middle = (
        hours(first.quantity.low, last.quantity.low) + hours(first.quantity.high, last.quantity.high)
    ) / 2
    # A stay from the 3rd to the 5th may be called three days.
    doubt = hours(first.quantity.low, last.quantity.high) - middle + 24
    unit = next((name for name, length in _UNITS.items() if middle >= 3 * length), "days")
    length = f"{'about ' * (doubt > 48)}{number(round(middle / _UNITS[unit], 1))} {unit}"
    before, after = english.BEFORE_A_DURATION.sub("", claim[: claimed.start]), claim[claimed.end :]
    if after.startswith(" after "):
        probe = f"{before}in {_year(last)},{after.rstrip('.')} in {_year(first)}."
    else:
        probe = f"{before}from {first.text} to {last.text}{after}"
    return Sum(
        f"{first.text} to {last.text} is {length}; the claim says {as_said(claim, claimed)}",
        (first, last),
        *outcome(claimed, middle, doubt),
        (probe,),
    )


def _year(date: Figure) -> int:
    return int(date.value // YEAR_DAYS)
