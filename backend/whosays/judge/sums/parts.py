"""Totals of listed parts, a part's share of its whole, values within a range, and a score's margin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, permutations

from whosays.judge.sums.base import (
    Figure,
    Sum,
    as_said,
    holds_its_total,
    like,
    listed,
    number,
    outcome,
    overlap,
    with_figure,
)
from whosays.text.english import arithmetic as english
from whosays.text.english.numerals import scale_of
from whosays.text.english.quantities import Quantity, quantities
from whosays.text.words import terms

_MOST_SHARES = 4
_ROUNDING = 0.05


def total_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    claim = english.ADDS_UP.sub("were a total of", claim)
    if english.EVERY.search(english.IN_ALL.sub("", claim)) or english.EACH_TIME.search(claim):
        return
    amounts, says_in_all = _amounts(claim), english.IN_ALL.search(claim)
    for claimed in amounts:
        if claimed.ends or any(overlap(claimed, each.quantity) for each in figures):
            continue
        # Any two figures come to "more than" one of them. To hit an exact total is seldom chance.
        if (claimed.is_open or len(amounts) > 1) and not says_in_all:
            continue
        for parts in _lists(figures, claimed.kind):
            is_range = any(
                each.quantity.end == parts[-1].quantity.end for each in _ranges(parts, claimed.kind)
            )
            if len(parts) < 2 or is_range or holds_its_total(parts):
                continue
            quote, total = parts[0].passage.quote, sum(part.value for part in parts)
            agrees, is_clear = outcome(claimed, total)
            is_closed = english.CLOSED_LIST.search(f"{quote} {_next_sentence(parts[0])}")
            # Parts may be left unsaid, but those that are said cannot come to more than the total.
            is_clear &= bool(agrees or is_closed or (total > claimed.high and says_in_all))
            is_clear &= not english.OPEN_LIST.search(quote) and not any(
                part.quantity.is_open for part in parts
            )
            # What follows a complete list may overlap it.
            is_clear &= agrees or not any(
                outcome(claimed, so_far)[0] for so_far in accumulate(p.value for p in parts)
            )
            counted = claimed.text[claimed.end - claimed.start :]
            noun = set(terms(counted))
            named = " and ".join(dict.fromkeys(part.quantity.text for part in parts))
            yield Sum(
                f"{' + '.join(part.text for part in parts)} is {like(parts[-1], total)}; "
                f"the claim says {as_said(claim, claimed)}",
                tuple(parts),
                agrees,
                is_clear,
                (
                    english.IN_ALL.sub(
                        "", with_figure(claim, replace(claimed, end=claimed.end + len(counted)), named)
                    ),
                ),
                # Twelve residents and seven dogs are not nineteen people.
                conditions=tuple(
                    (f"We saw some{part.quantity.text.removeprefix(part.text)}.", f"We saw some{counted}.")
                    for part in parts
                    # In "4 gold and 6 bronze medals", the last noun serves for all.
                    if part.quantity.of and counted and not noun & (part.quantity.of | parts[-1].quantity.of)
                ),
            )


def share_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    shares = english.proportions(claim) or [each for each in quantities(claim) if each.kind == "percent"]
    amounts = [each for each in figures if each.quantity.kind != "date" and not each.quantity.is_open]
    if (
        len(shares) != 1
        or english.changes(claim)
        # A share that the source gives itself is the likelier one to be meant.
        or any(each.quantity.kind == "percent" for each in figures)
    ):
        return
    (claimed,) = shares
    pairs = [
        (part, whole)
        for part, whole in permutations(amounts, 2)
        if part.quantity.kind == whole.quantity.kind and 0 <= part.value < whole.value
        if len(amounts) == 2 or (part.passage == whole.passage and _is_a_whole(whole))
        # "35 out of 100" has its part already.
        if part.quantity.end < whole.quantity.start or not whole.follows(english.AFTER_ITS_PART)
    ]
    # "40% of the town's power" keeps its "of", and "40% of the voters" does not.
    is_owned = bool(re.match(r" of [^,]*['’]s\b", claim[claimed.end :]))
    rest = claim[claimed.end :] if is_owned else re.sub(r"^ of(?: the)?(?= )", "", claim[claimed.end :])
    said = _lower(as_said(claim, claimed))
    for part, whole in pairs[:_MOST_SHARES]:
        total = whole.quantity.text if is_owned else whole.text
        share = 100 * part.value / whole.value
        yield Sum(
            f"{part.text} of {whole.text} is {number(share)}%; the claim says {said}",
            (part, whole),
            *outcome(claimed, share),
            (f"{claim[: claimed.start]}{part.text} of the {total}{rest}",),
        )


def _is_a_whole(figure: Figure) -> bool:
    after = english.AFTER_A_WHOLE.match(figure.passage.quote, figure.quantity.end)
    return figure.follows(english.BEFORE_A_WHOLE) or bool(after)


def range_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    for claimed in _amounts(claim):
        is_of_all = bool(english.EVERY.search(claim if claimed.ends else claim[: claimed.start]))
        if claimed.ends:
            low, high = (end.value for end in claimed.ends)
            if low > high or english.SCORE.fullmatch(as_said(claim, claimed)):
                continue
            claimed = replace(claimed, low=low, high=high)
        # "From 40 to 50" may be a change.
        if re.search(r"\bfrom $", claim[: claimed.start]) and english.DIRECTION.search(claim):
            continue
        ranges = _ranges(figures, claimed.kind)
        # With further figures of that kind, the range is seldom the one that is meant.
        if sum(each.quantity.kind == claimed.kind for each in figures) == 2 * len(ranges):
            yield from (each for whole in ranges if (each := _range_in_range(claim, claimed, whole)))
        if ranges or not (claimed.ends or (claimed.is_open and is_of_all)):
            yield from _rounded(claim, claimed, figures)
            continue
        # A figure of another order altogether counts something else.
        lists = _lists([each for each in figures if each.value > claimed.value / 100], claimed.kind)
        every = [value for each in lists for value in each]
        groups = (
            [[each] for each in every] if not is_of_all else lists if claimed.kind == "count" else [every]
        )
        for values in (each for each in groups if len(each) > is_of_all):
            outside = [each for each in values if not claimed.low <= each.value <= claimed.high]
            shown = outside or values
            counts = [
                each.value for each in _amounts(claim) if each.kind == "count" and each.start != claimed.start
            ]
            is_all = all(count == len(values) for count in counts) and not any(
                english.OPEN_LIST.search(each.passage.quote) for each in values
            )
            yield Sum(
                f"{listed(shown)} {'are' if len(shown) > 1 else 'is'} {'not ' * bool(outside)}"
                f"{as_said(claim, claimed)}",
                tuple(shown),
                not outside,
                any(
                    outcome(replace(claimed, value=0), each.value, each.quantity.high - each.value)[1]
                    for each in outside
                )
                if outside
                else is_all or not is_of_all,
                (english.EVERY.sub("", with_figure(claim, claimed, listed(values))),),
                context=tuple(each.passage for each in values),
            )


def _rounded(claim: str, claimed: Quantity, figures: Sequence[Figure]) -> Iterator[Sum]:
    """The model takes 690,000 to contradict "nearly 700,000"."""
    if not (word := english.ROUGHLY.match(said := as_said(claim, claimed))):
        return
    for each in figures:
        is_fair = (
            each.quantity.kind == claimed.kind
            and 0 < abs(each.value - claimed.value) < _ROUNDING * claimed.value
        )
        if is_fair and not each.quantity.is_open and not (word["short"] and each.value > claimed.value):
            probe = with_figure(claim, claimed, each.text)
            yield Sum(f"{each.text} is {_lower(said)}", (each,), True, True, (probe,))


def _range_in_range(claim: str, claimed: Quantity, whole: Figure) -> Sum | None:
    low, high = sorted(end.value for end in whole.quantity.ends)
    is_large = min(scale_of(each.numeral) for each in (claimed, whole.quantity)) > 1
    if claimed.kind == "count" and not (claimed.of & whole.quantity.of or is_large):
        return None
    is_inside = claimed.low <= low and high <= claimed.high
    # A score runs downwards, and "from 4 to 6" may be a change.
    is_range = whole.quantity.ends[0].value == low and not whole.follows(english.BEFORE_THE_OLD)
    if (
        not is_range
        or english.MARGIN.match(claim, claimed.end)
        or (overlap(claimed, whole.quantity) and not is_inside)
    ):
        return None
    text = f"{whole.text} is {'not ' * (not is_inside)}{_lower(as_said(claim, claimed))}"
    return Sum(text, (whole,), is_inside, True, (with_figure(claim, claimed, whole.text),))


def margin_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    for claimed in _amounts(claim):
        if not (unit := english.MARGIN.match(claim, claimed.end)) or not claim[: claimed.start].endswith(
            "by "
        ):
            continue
        scores = [each for each in _ranges(figures, "count") if " " not in each.text]
        # Several are the sets of a match, or the score as it went.
        for score in scores if len(scores) == 1 else ():
            low, high = sorted(int(end.value) for end in score.quantity.ends)
            yield Sum(
                f"{score.text} is a margin of {high - low}; the claim says {as_said(claim, claimed)}",
                (score,),
                claimed.low <= high - low <= claimed.high,
                True,
                (f"{claim[: claimed.start - len('by ')]}{high}-{low}{claim[unit.end() :]}",),
            )


def _ranges(figures: Sequence[Figure], kind: str) -> list[Figure]:
    return [
        Figure(whole, passage, passage.quote[whole.start : whole.end])
        for passage in dict.fromkeys(each.passage for each in figures)
        for whole in quantities(passage.quote)
        if whole.ends and whole.kind == kind
    ]


def _amounts(claim: str) -> list[Quantity]:
    sizes = {change.size.start for change in english.changes(claim)}
    return [each for each in quantities(claim) if each.kind != "date" and each.start not in sizes]


def _lists(figures: Sequence[Figure], kind: str) -> list[list[Figure]]:
    """Return the runs of figures of that kind which commas and "and" join."""
    runs: list[list[Figure]] = []
    # Backwards, since "2.1, 2.8 and 3.6 tonnes" names its unit last.
    for figure in reversed(figures):
        later = runs[-1][0] if runs and runs[-1][0].passage == figure.passage else None
        gap = figure.passage.quote[figure.quantity.end : later.quantity.start] if later else ""
        if later and figure.quantity.kind == "count" and gap in (", ", " and ", ", and "):
            unit = later.quantity.text.partition(later.quantity.numeral)[2]
            figure = replace(figure, quantity=_with_unit(figure.quantity, unit if kind != "count" else ""))
        if figure.quantity.kind != kind:
            continue
        if english.LIST_GAP.fullmatch(gap) and not english.BEFORE_A_WHOLE.search(gap):
            runs[-1].insert(0, figure)
        else:
            runs.append([figure])
    return runs[::-1]


def _with_unit(quantity: Quantity, unit: str) -> Quantity:
    return replace(quantities(quantity.numeral + unit + " of")[0], start=quantity.start, end=quantity.end)


def _next_sentence(figure: Figure) -> str:
    return figure.passage.document.text[figure.passage.end : figure.passage.end + 120].split(". ")[0]


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
