"""What a table says: one cell, a change or a total, its most and least, and one row against another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from whosays.judge.sums.base import Figure, Sum, as_said, holds_its_total, like, outcome, with_figure
from whosays.judge.sums.change import change_between, is_same_period
from whosays.judge.sums.sheet import Cell, Name, Sheet, are_alike, named, sheets_of
from whosays.schema import Passage
from whosays.text.english import table_words as english
from whosays.text.english.arithmetic import IN_ALL, OPEN_LIST, Change, changes
from whosays.text.english.numerals import scale_of, value_of
from whosays.text.english.quantities import Quantity, quantities

_MOST_ADDED, _MOST_COLUMNS = 12, 5


def table_sums(claim: str, passages: Sequence[Passage]) -> Iterator[Sum]:
    amounts = {each.start: each for each in reversed(quantities(claim)) if each.kind != "date"}
    is_large = any(scale_of(each.numeral) > 1 for each in amounts.values())
    for sheet in sheets_of(passages, is_money=not amounts or is_large or bool(english.MONEY.search(claim))):
        # "Scenario 5" names a column, and is no claim of five.
        labels = _label(*named(sheet.rows, claim), *named(sheet.columns, claim))
        claimed = [each for each in amounts.values() if each.numeral not in re.split(r"[ (]|, ", labels)]
        found = _sums(claim, sheet, claimed) or _sums(claim, sheet.transposed(), claimed)
        by_figure = {id(cell.figure): cell for cell in sheet.cells.values()}
        for each in found:
            cells = [by_figure[id(operand)] for operand in each.operands]
            is_clear = each.is_clear and are_alike(cells) and all(cell.is_exact for cell in cells)
            yield replace(each, is_clear=is_clear, context=(*sheet.above, *each.context))


def _sums(claim: str, sheet: Sheet, claimed: Sequence[Quantity]) -> list[Sum]:
    change = stated[0] if len(stated := changes(claim)) == 1 else None
    if english.is_superlative(claim) and (ranks := list(_extremes(claim, sheet, claimed))):
        return ranks
    is_comparison = bool(english.THAN.search(claim))
    if is_comparison and (change or not claimed) and (pairs := list(_against(claim, sheet, change))):
        return pairs
    found = None
    if change:
        found = _change(claim, sheet, change)
    elif len(claimed) == 1 and not is_comparison:
        found = _look_up(claim, sheet, claimed[0]) or _total(claim, sheet, claimed[0])
    return [found] if found else []


def _columns(sheet: Sheet, claim: str) -> list[Name]:
    """Those that the claim names, or else all, for the model to choose from."""
    columns = [name for name in sheet.columns if not english.PLACING.search(name[0] if name else "")]
    return (named(columns, claim) or columns)[:_MOST_COLUMNS]


def _column(sheet: Sheet, claim: str) -> Name | None:
    return columns[0] if len(columns := _columns(sheet, claim)) == 1 else None


def _row(sheet: Sheet, text: str) -> Name | None:
    best = named(sheet.rows, text)
    return best[0] if len(best) == 1 else None


def _label(*names: Name) -> str:
    return ", ".join(part for name in names for part in name if part)


def _look_up(claim: str, sheet: Sheet, claimed: Quantity) -> Sum | None:
    rest = with_figure(claim, claimed, " ")
    row, column = _row(sheet, rest), _column(sheet, rest)
    if not (row and column and (cell := sheet.cells.get((row, column)))):
        return None
    if not (verdict := _compared(claimed, cell.figure.quantity, cell)):
        return None
    stated = _in_claims_unit(claim, claimed, cell)
    return Sum(
        f"The table gives {cell.spelled} for {_label(row, column)}; the claim says {as_said(claim, claimed)}",
        (cell.figure,),
        *verdict,
        (with_figure(claim, claimed, stated),),
        f"{sheet.subject}. {_label(row)}: {_label(column)}: {stated}.",
        context=tuple(sheet.cells[key].figure.passage for key in sheet.cells if key[0] == row)[:1],
    )


def _compared(claimed: Quantity, stated: Quantity, cell: Cell) -> tuple[bool, bool] | None:
    # One of the two may leave out its currency sign.
    named_kinds = {stated.kind, claimed.kind} - {"count"}
    is_unit_known = stated.kind == claimed.kind or len("".join(named_kinds)) == 1
    if not is_unit_known and stated.kind != "count":
        return None
    # A bare figure is taken to be in the claim's unit, which can bear a claim out but not refute it.
    unit = 1.0 if is_unit_known or not claimed.value else claimed.value / value_of(claimed.numeral)
    value, rounding = stated.value * unit, (stated.high - stated.value) * unit
    if claimed.low <= value <= claimed.high:
        return True, True
    is_rounded = value - rounding <= claimed.value <= value + rounding and not claimed.is_open
    # "24.035" may be "24,035", and "412" a figure that the table's scale is not meant for.
    is_respelled = cell.figure.text.replace(",", ".") == claimed.numeral != cell.figure.text
    is_unscaled = cell.is_scale_doubtful and cell.figure.text.lstrip("$£€₹") == claimed.numeral
    # The table's scale may stand where it was not seen, and "a loss of 5" is −5.
    is_unscaled |= value * scale_of(claimed.numeral) == claimed.value or value == -claimed.value
    return False, is_unit_known and not (is_rounded or is_respelled or is_unscaled)


def _in_claims_unit(claim: str, claimed: Quantity, cell: Cell) -> str:
    if cell.figure.quantity.kind != "count":
        return cell.spelled
    unit = as_said(claim, claimed).partition(claimed.numeral)[2]
    return (
        claimed.kind + cell.spelled
        if len(claimed.kind) == 1
        else cell.spelled + unit * (claimed.kind != "count")
    )


def _total(claim: str, sheet: Sheet, claimed: Quantity) -> Sum | None:
    rest = with_figure(claim, claimed, " ")
    if not IN_ALL.search(claim) or not (column := _column(sheet, rest)):
        return None
    entries = _entries(sheet, column)
    chosen = [row for row in entries if named([row], rest)]
    rows = chosen or list(entries)
    if not 2 <= len(rows) <= _MOST_ADDED or len({entries[row].figure.quantity.kind for row in rows}) > 1:
        return None
    parts = [entries[row].figure for row in rows]
    total = sum(part.value for part in parts)
    stated = replace(parts[0].quantity, value=total, high=total + parts[0].quantity.high - parts[0].value)
    if not (verdict := _compared(claimed, stated, entries[rows[0]])):
        return None
    added = " and ".join(map(_label, rows))
    is_all = bool(chosen) or (sheet.is_whole and not OPEN_LIST.search(sheet.subject))
    is_all &= not holds_its_total(parts)
    return Sum(
        f"{' + '.join(entries[row].spelled for row in rows)} is {like(parts[0], total)}; "
        f"the claim says {as_said(claim, claimed)}",
        tuple(parts),
        verdict[0],
        verdict[1] and is_all and (verdict[0] or outcome(claimed, total)[1] or claimed.kind == "count"),
        (claim,),
        f"{sheet.subject}. {added} together: {_label(column)}: {claimed.text} in total.",
    )


def _entries(sheet: Sheet, column: Name) -> dict[Name, Cell]:
    rows = (row for row in sheet.rows if row and not english.SUMMARY_ROW.match(row[0]))
    return {row: sheet.cells[row, column] for row in rows if (row, column) in sheet.cells}


def _extremes(claim: str, sheet: Sheet, counts: Sequence[Quantity]) -> Iterator[Sum]:
    row = _row(sheet, claim)
    others = [name for name in sheet.rows if not (name and english.SUMMARY_ROW.match(name[0]))]
    for column, (sign, (_, word)) in product(_columns(sheet, claim), english.DEGREES.items()):
        entries = _entries(sheet, column)
        if not row or row not in entries or len(entries) < 2 or not are_alike(entries.values()):
            continue
        best, rival = max((sign * entries[name].figure.value, name) for name in entries if name != row)
        lead = sign * entries[row].figure.value - best
        is_all = sheet.is_whole and len(entries) == len(others) and not OPEN_LIST.search(sheet.subject)
        is_all &= all(count.value == len(entries) for count in counts)
        yield Sum(
            f"{_under(column)}{_label(row)} has {entries[row].spelled}, and the {word} of the rest, "
            f"{_label(rival)}, has {entries[rival].spelled}",
            (entries[row].figure, entries[rival].figure),
            lead > 0,
            (lead < 0 or (lead > 0 and is_all))
            and not (sign > 0 and holds_its_total([cell.figure for cell in entries.values()])),
            (claim,),
            f"{sheet.subject}. {english.ranked(_label(row), _label(column), sheet.row_kind, sign)}",
        )


def _against(claim: str, sheet: Sheet, change: Change | None) -> Iterator[Sum]:
    left, *_, right = english.THAN.split(claim)
    one, other = _row(sheet, left), _row(sheet, right)
    if not (one and other) or one == other:
        return
    for column in _columns(sheet, claim):
        if not ((first := sheet.cells.get((one, column))) and (second := sheet.cells.get((other, column)))):
            continue
        text = f"{_under(column)}{_label(one)} has {first.spelled} and {_label(other)} has {second.spelled}"
        subject = f"{sheet.subject}. {sheet.row_kind}:" if sheet.row_kind else f"{sheet.subject}."
        operands = first.figure, second.figure
        names = _label(one), _label(column), _label(other)
        if not change:
            for sign in english.DEGREES:
                agrees = sign * (first.figure.value - second.figure.value) > 0
                premise = f"{subject} {english.compared(*names, sign)}"
                yield Sum(
                    text, operands, agrees, first.figure.value != second.figure.value, (claim,), premise
                )
        elif worked := change_between(change, _spelled(second), _spelled(first)):
            sign = 1 if change.size.value > 0 else -1
            premise = f"{subject} {english.compared(*names, sign, change.says)}"
            yield Sum(f"{text}: {worked[0]}", operands, *worked[1:], (claim,), premise)


def _change(claim: str, sheet: Sheet, claimed: Change) -> Sum | None:
    row = _row(sheet, claim) or (sheet.rows[0] if len(sheet.rows) == 1 else None)
    dated = {
        dates[0].value: (dates[0], sheet.cells[row, column], column)
        for column in sheet.columns
        if row and (row, column) in sheet.cells
        if len(dates := [each for each in quantities(_label(column)) if each.kind == "date"]) == 1
    }
    series = [dated[day] for day in sorted(dated)]
    if len(series) != sum(key[0] == row and any(c.isdigit() for c in _label(key[1])) for key in sheet.cells):
        return None
    spans = [
        (old, new)
        for place, old in enumerate(series)
        for new in series[place + 1 :]
        if is_same_period(claim, old[0], new[0])
    ]
    if len(spans) != 1 or not row:
        return None
    (_, old, then), (_, new, now) = spans[0]
    if not (worked := change_between(claimed, _spelled(old), _spelled(new))):
        return None
    ending, is_up = f" from {old.spelled} to {new.spelled}", new.figure.value > old.figure.value
    period = f"from {_label(then)} to {_label(now)}"
    premise = f"{sheet.subject}. {_label(row)} {'rose' if is_up else 'fell'}{ending} {period}."
    return Sum(worked[0], (old.figure, new.figure), *worked[1:], (claimed.restated(is_up, ending),), premise)


def _spelled(cell: Cell) -> Figure:
    return replace(cell.figure, text=cell.spelled)


def _under(column: Name) -> str:
    return f"For {_label(column)}, " if _label(column) else ""
