"""A change from two values, percent against percentage points, and a rate against its level."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from whosays.judge.sums.base import Figure, Sum, as_said, like, number, outcome, overlap, with_figure
from whosays.text.english import arithmetic as english
from whosays.text.english.arithmetic import Change, changes
from whosays.text.english.grammar import likely_verb
from whosays.text.english.quantities import MONTH_DAYS, YEAR_DAYS, Quantity, quantities, single_quantities

_MOST_DATED, _MOST_UNDATED = 5, 3


def change_sums(claim: str, figures: Sequence[Figure]) -> Iterator[Sum]:
    if len(claimed := changes(claim)) > 1:
        return
    stated = {each.passage: changes(each.passage.quote) for each in figures}
    sizes = [
        (figure, change)
        for figure in figures
        for change in stated[figure.passage]
        if change.size.end == figure.quantity.end
    ]
    levels = [each for each in figures if all(each is not figure for figure, _ in sizes)]
    if not claimed:
        yield from _change_taken_for_level(claim, sizes, levels)
        yield from _rate_taken_for_level(claim, levels)
    # Where the source gives that very change, there is nothing to work out.
    elif not any(overlap(change.size, claimed[0].size) for each in stated.values() for change in each):
        yield from _points_taken_for_percent(claimed[0], sizes)
        yield from _one_against_another(claimed[0], levels)
        # Where no word tells which came first, the models must.
        for old, new in list(_pairs(levels)) or _any_two(levels):
            if worked := change_between(claimed[0], old, new):
                text, agrees, is_clear = worked
                then, now = _date_of(old, levels), _date_of(new, levels)
                is_clear &= is_same_period(claim, then, now)
                probe = claimed[0].restated(new.value > old.value, f" from {old.text} to {new.text}")
                if then and now and english.PERIOD.search(probe) and is_clear:
                    ending = f" from {old.text} in {then.text} to {new.text} in {now.text}"
                    probe = english.PERIOD.sub("", claimed[0].restated(new.value > old.value, ending), 1)
                yield Sum(text, (old, new), agrees, is_clear, (probe,))


def _one_against_another(claimed: Change, levels: Sequence[Figure]) -> Iterator[Sum]:
    """ "A earns twice as much as B" becomes "A earns 8" and "B earns 4"."""
    before, after = claimed.frame
    if not (rival := english.RIVAL.fullmatch(after)) or not (verb := likely_verb(before)):
        return
    for base, own in _any_two(levels):
        if worked := change_between(claimed, base, own):
            other = f"{rival['other'][0].upper()}{rival['other'][1:]} {before[verb:]}"
            probes = (f"{before}{own.quantity.text}.", f"{other}{base.quantity.text}.")
            yield Sum(worked[0], (base, own), *worked[1:], probes)


def _any_two(figures: Sequence[Figure]) -> list[tuple[Figure, Figure]]:
    amounts = [each for each in figures if each.quantity.kind != "date" and not each.quantity.is_open]
    pairs = permutations(amounts[:_MOST_UNDATED], 2)
    return [(one, other) for one, other in pairs if one.quantity.kind == other.quantity.kind]


def change_between(claimed: Change, old: Figure, new: Figure) -> tuple[str, bool, bool] | None:
    """Return the working, whether it agrees with the claim, and whether that is clear."""
    kind, difference = new.quantity.kind, new.value - old.value
    doubt = sum(_unsaid_digits(each.quantity) for each in (old, new))
    points = f"{number(difference, signed=True)} percentage points"
    if claimed.size.kind == "percent" and old.value > 0:
        value, doubt = 100 * difference / old.value, 100 * doubt / old.value
        result = f"{number(value, signed=True)}%" + (f", or {points}" if kind == "percent" else "")
    elif claimed.size.kind == "points" and kind == "percent":
        value, result = difference, points
    elif claimed.size.kind == kind != "percent":
        value, result = difference, like(new, difference, signed=True)
    else:
        return None
    agrees, is_clear = outcome(claimed.size, value, doubt)
    is_clear &= old.follows(english.LOSS) == new.follows(english.LOSS)
    # "Fell by less than 10%" says that it fell.
    agrees &= value * claimed.size.value > 0
    return f"{old.text} to {new.text} is {result}; the claim says {claimed.says}", agrees, is_clear


def is_same_period(claim: str, old: Quantity | None, new: Quantity | None) -> bool:
    dates = [each for each in single_quantities(claim) if each.kind == "date"]
    if english.ADJUSTED.search(claim) or (
        old and new and new.value - old.value > YEAR_DAYS and english.ONE_YEAR.search(claim)
    ):
        return False
    if len(dates) > 1:
        wanted = sorted(dates, key=lambda date: date.value)
        return all(not date or _is_at(date, end) for date, end in zip((old, new), wanted, strict=False))
    if not dates:
        return True
    if english.SINCE.search(claim, 0, dates[0].start) or dates[0].is_open:
        return not old or _is_at(old, dates[0])
    return (not new or _is_at(new, dates[0])) and (not old or 0 < dates[0].value - old.value <= YEAR_DAYS)


def _is_at(date: Quantity, wanted: Quantity) -> bool:
    has_months = max(date.high - date.low, wanted.high - wanted.low) < MONTH_DAYS
    days = MONTH_DAYS if has_months else YEAR_DAYS
    return date.value // days == wanted.value // days


def _unsaid_digits(quantity: Quantity) -> float:
    """Half of the rounding: both figures are seldom off by all of it, and in opposite ways."""
    return 0.0 if quantity.is_open else (quantity.high - quantity.low) / 4


def _pairs(figures: Sequence[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """Yield an earlier and a later value of what may be one thing."""
    for kind in dict.fromkeys(each.quantity.kind for each in figures if each.quantity.kind != "date"):
        free = [each for each in figures if each.quantity.kind == kind and not each.quantity.is_open]
        for old in [each for each in free if each.follows(english.BEFORE_THE_OLD)]:
            if old not in free:
                continue
            place = free.index(old)
            before = [each for each in free[max(0, place - 1) : place] if each.passage == old.passage]
            after = [each for each in free[place + 1 : place + 2] if each.passage == old.passage]
            reached = [each for each in (*before, *after) if each.follows(english.BEFORE_THE_NEW)]
            for new in (reached or before)[:1]:
                free = [each for each in free if each not in (old, new)]
                yield old, new
        dated = [(date.value, each) for each in free if (date := _date_of(each, figures))][:_MOST_DATED]
        dated.sort(key=lambda pair: pair[0])
        yield from ((old, new) for (then, old), (now, new) in combinations(dated, 2) if then < now)
        if len(free) == 2 and len(dated) < 2:
            first, second = free
            since_first = first.quantity.end if first.passage == second.passage else 0
            if english.LATER.search(second.passage.quote, since_first):
                yield first, second


def _date_of(figure: Figure, figures: Sequence[Figure]) -> Quantity | None:
    """A sentence puts each date before its figure, or each one after."""
    kinds = ("date", figure.quantity.kind)
    row = [
        each.quantity for each in figures if each.passage == figure.passage and each.quantity.kind in kinds
    ]
    place = row.index(figure.quantity)
    before, after = row[max(0, place - 1) : place], row[place + 1 : place + 2]
    beside = [*before, *(after if place + 2 == len(row) else ())] if row[0].kind == "date" else after
    return next((each for each in beside if each.kind == "date"), None)


def _points_taken_for_percent(claimed: Change, sizes: Sequence[tuple[Figure, Change]]) -> Iterator[Sum]:
    for figure, change in sizes:
        kinds = {change.size.kind, claimed.size.kind}
        if kinds == {"percent", "points"} and change.size.value == claimed.size.value:
            text = f"A change of {figure.text} is not the same as {claimed.says}, which the claim says"
            probe = claimed.restated(change.size.value > 0, f" by {figure.text}")
            yield Sum(text, (figure,), False, False, (probe,))


def _change_taken_for_level(
    claim: str, sizes: Sequence[tuple[Figure, Change]], levels: Sequence[Figure]
) -> Iterator[Sum]:
    for claimed in (each for each in quantities(claim) if each.kind == "percent" and not each.is_open):
        if any(overlap(claimed, level.quantity) for level in levels):
            continue
        for size in (figure for figure, _ in sizes if overlap(claimed, figure.quantity)):
            for level in levels:
                is_beside = level.passage == size.passage and level.quantity.kind == "percent"
                if is_beside and level.follows(english.BEFORE_A_LEVEL):
                    said = as_said(claim, claimed)
                    text = f"{size.text} is the change, and {level.text} the level; the claim says {said}"
                    yield Sum(text, (size, level), False, True, (with_figure(claim, claimed, level.text),))


def _rate_taken_for_level(claim: str, levels: Sequence[Figure]) -> Iterator[Sum]:
    """Where inflation falls to 3%, prices rise."""
    directions = list(english.DIRECTION.finditer(claim))
    if len(directions) != 1 or english.RATE.search(claim) or directions[0][0] in ("slowed", "eased"):
        return
    (claimed,) = directions
    for level in (each for each in levels if each.quantity.kind == "percent" and each.value):
        quote, start = level.passage.quote, level.quantity.start
        rate = english.RATE.search(quote, 0, start)
        if not rate or not level.follows(english.BEFORE_A_LEVEL):
            continue
        is_up = level.value > 0
        # The same sentence, about the thing itself.
        between = english.DIRECTION.sub(
            "", english.OTHER_LEVEL.sub("", english.BEFORE_A_LEVEL.sub("", quote[rate.end() : start]))
        )
        subject = f"{quote[: rate.start()]}{'prices' if rate['prices'] else ''}{between}"
        after = english.OTHER_LEVEL.sub("", quote[level.quantity.end :])
        restated = f"{subject} {english.turned('', is_up)} by {level.text}{after}"
        yield Sum(
            f"A rate of {level.text} is {'a rise' if is_up else 'a fall'}, however it compares with before; "
            f"the claim says {'a rise' if claimed['up'] else 'a fall'}",
            (level,),
            bool(claimed["up"]) == is_up,
            True,
            (claim[: claimed.start()] + english.turned(claimed[0], is_up) + claim[claimed.end() :],),
            level.passage.titled(" ".join(restated.split())),
        )
