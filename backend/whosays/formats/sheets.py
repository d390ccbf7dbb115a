"""A sheet's cells as blocks: its tables, the titles above them and the notes beneath."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, takewhile

from whosays.formats.allowance import Allowance
from whosays.formats.blocks import Block, Heading, Paragraph
from whosays.formats.content import Content
from whosays.formats.grids import table_of
from whosays.schema import Place

MAX_COLUMNS = 16_384
_MAX_CAPTION_LINES = 4
_MAX_CAPTION_CHARS = 200
_MAX_HEADER_CHARS = 150
_MAX_HEADER_ROWS = 4
_MAX_YEARS_APART = 10
_UNNAMED = re.compile(
    r"(?:(?:work)?sheet|table|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|лист)? ?\d?", re.I
)
_NOTE = re.compile(r"(?:notes?|sources?)\b|[*†‡]|\[\w{1,2}\]|\(\w\)", re.I)
_UNITS_NOTE = re.compile(r".{0,60}(?:\bin |[$£€] ?)(?:thousands|[mb]illions|['’]?000s?)\b.{0,60}", re.I)
_UNIT = re.compile(
    r"\(?(?:%|(?:[$£€]|[A-Z]{3} )? ?(?:['’]?000s?|thousands?|[mb]illions?)|[$£€] ?(?:m|bn|k)?)\)?"
)
# A year may as well be a header.
_FIGURE = re.compile(r"(?!(?:19|20)\d\d\b(?![.,]\d))[-+−(<>~]?(?:[$£€¥₹]|[A-Z]{3} )? ?-?\d[\d.,\s]*\S{0,3}")
_NO_FIGURE = re.compile(r"n/?a|[-–—.:x]{1,3}|#[A-Z].*", re.I)
# Stands for a formula that was saved without its value.
UNCALCULATED = "#UNCALCULATED!"


@dataclass
class Sheet:
    """Rows and columns count from 1."""

    name: str = ""
    # By row and column, the cells that are not blank.
    cells: dict[int, dict[int, str]] = field(default_factory=dict)
    # The rows and the columns of each merged cell.
    merged: list[tuple[range, range]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class _Row:
    number: int
    cells: dict[int, str]
    follows_gap: bool

    @property
    def text(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def is_lone(self) -> bool:
        """Whether it holds one text only, which may be merged across the row."""
        return len(self.cells) == 1 or (len(set(self.cells.values())) == 1 and not self.figures)

    @cached_property
    def figures(self) -> set[int]:
        return {column for column, text in self.cells.items() if is_figure(text)}


@dataclass
class _Group:
    """A table's rows and the lone ones about it. Any of these may be empty."""

    above: list[_Row]
    rows: list[_Row] = field(default_factory=list)
    notes: list[_Row] = field(default_factory=list)


def sheet_blocks(sheets: Iterable[Sheet], content: Content) -> Iterator[Block]:
    allowance, has_heading = Allowance(content), False
    for sheet in sheets:
        rows = _visible_rows(sheet, allowance)
        # Even "Sheet2" ends the heading of the sheet before.
        if rows and (has_heading := has_heading or not _UNNAMED.fullmatch(sheet.name)):
            yield Heading(sheet.name, Place(sheet=sheet.name))
        for group in _groups(rows):
            parts = _side_by_side(group, allowance)
            for each in [group] if not parts else (each for part in parts for each in _groups(part)):
                yield from _blocks(each, sheet.name, allowance)


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text[:40]))


def _visible_rows(sheet: Sheet, allowance: Allowance) -> list[_Row]:
    numbers = sorted(sheet.cells)
    columns = sorted({column for cells in sheet.cells.values() for column in cells})
    for down, across in sheet.merged:
        text = sheet.cells.get(down.start, {}).get(across.start, "")
        # Only where some row and some column have a value.
        covered_rows, covered_columns = _within(numbers, down), _within(columns, across)
        allowance.spend(len(covered_rows) * max(len(covered_columns), 1))
        for number in covered_rows:
            sheet.cells[number] |= dict.fromkeys(covered_columns, text)
    rows: list[_Row] = []
    hidden_rows = sorted(sheet.hidden_rows)
    for number in numbers:
        cells = {
            column: text
            for column, text in sorted(sheet.cells[number].items())
            if text and column not in sheet.hidden_columns
        }
        if cells and number not in sheet.hidden_rows:
            allowance.spend(0, sum(map(len, set(cells.values()))))
            between = range(rows[-1].number + 1 if rows else number, number)
            rows.append(_Row(number, cells, len(_within(hidden_rows, between)) < len(between)))
    return rows


def _within(numbers: list[int], span: range) -> list[int]:
    return numbers[bisect_left(numbers, span.start) : bisect_right(numbers, span.stop - 1)]


def _groups(rows: list[_Row]) -> list[_Group]:
    """A blank row alone ends no table: what follows must have a header or a title of its own."""
    groups = [_Group([])]
    lone: list[_Row] = []
    figures: set[int] = set()
    columns: set[int] = set()
    for row in rows:
        # Reports open with lines such as "Units:" beside "thousands", which head nothing.
        if not groups[-1].rows and len(row.cells) == 2 and row.text.endswith(":"):
            row = replace(row, cells=dict.fromkeys(row.cells, " ".join(row.cells.values())))
        if row.is_lone:
            lone.append(row)
            continue
        last = groups[-1]
        is_apart = row.follows_gap or any(each.follows_gap for each in lone)
        is_titled = is_apart and bool(lone)
        may_head = is_apart or lone or (figures and row.text == last.rows[0].text)
        if not last.rows or (may_head and _is_header(row, last, figures, columns, is_titled)):
            groups.append(_start_group(last, lone, row))
            figures, columns = set(), set()
        elif is_titled and last.rows[0].figures:
            # One more list of labels and figures, with no header.
            groups.append(_start_group(last, lone, row))
        else:
            last.rows += [*lone, row]
        lone = []
        figures |= row.figures
        columns |= row.cells.keys()
    groups[-1].notes += lone
    return groups


def _is_header(row: _Row, table: _Group, figures: set[int], columns: set[int], is_titled: bool) -> bool:
    """Whether `row` heads a table of its own. `table` is above it, with those `figures` and `columns`."""
    if columns.isdisjoint(row.cells):
        return True
    if row.figures:
        return False
    values = [text for column, text in row.cells.items() if column in figures and column != min(row.cells)]
    if values:
        is_announced = is_titled or row.text == table.rows[0].text or min(row.cells) > min(columns)
        return not any(map(_NO_FIGURE.fullmatch, values)) and (is_announced or _are_labels(values))
    return not row.cells.keys() <= columns or (is_titled and len(table.rows) > 1)


def _are_labels(texts: list[str]) -> bool:
    """As opposed to remarks such as "closed", or to counts that happen to look like years."""
    if all(map(str.isdecimal, texts)):
        return len(texts) > 1 and all(
            0 < abs(int(a) - int(b)) <= _MAX_YEARS_APART for a, b in pairwise(texts)
        )
    return len(set(texts)) > 1 or not texts[0].islower()


def _start_group(last: _Group, lone: list[_Row], row: _Row) -> _Group:
    """Share out the lone rows that stand between two tables."""
    if last.rows:
        adjoining = len(list(takewhile(lambda each: not each.follows_gap, lone)))
        count = adjoining if adjoining < len(lone) or row.follows_gap else 0
        count = max([count, *(index for index, each in enumerate(lone, 1) if _NOTE.match(each.text))])
        last.notes, lone = lone[:count], lone[count:]
    # Merged over some of the columns, a text is the upper row of the header.
    if lone and not row.follows_gap and len(lone[-1].cells) > 1 and min(lone[-1].cells) > min(row.cells):
        return _Group(lone[:-1], [lone[-1], row])
    return _Group(lone, [row])


def _side_by_side(group: _Group, allowance: Allowance) -> list[list[_Row]]:
    """Part the rows at each blank column with figures before it, and labels and figures after it."""
    filled = [row for row in group.rows if not row.is_lone]
    columns = sorted({column for row in filled for column in row.cells})
    allowance.spend(len(group.rows) * len({column for row in group.rows for column in row.cells}))
    gaps = [right for left, right in pairwise(columns) if right > left + 1]
    figures = {column for row in filled for column in row.figures} if gaps else set()
    between = range(min(figures, default=0), max(figures, default=0))
    starts = [gap for gap in gaps if gap in between and gap not in figures]
    if not starts:
        return []
    parts: list[list[_Row]] = [[] for _ in range(len(starts) + 1)]
    for row in (*group.above, *group.rows, *group.notes):
        shares: dict[int, dict[int, str]] = {}
        for column, text in row.cells.items():
            shares.setdefault(bisect_right(starts, column), {})[column] = text
        for index, cells in shares.items():
            part = parts[index]
            follows_gap = row.follows_gap or (bool(part) and row.number > part[-1].number + 1)
            part.append(_Row(row.number, cells, follows_gap))
    return parts


def _blocks(group: _Group, sheet: str, allowance: Allowance) -> Iterator[Block]:
    near = group.above[::-1][:_MAX_CAPTION_LINES]
    titles = list(takewhile(lambda row: len(row.text) <= _MAX_CAPTION_CHARS, near))[::-1]
    for row in group.above[: len(group.above) - len(titles)]:
        yield Paragraph(row.text, _place(sheet, row))
    if group.rows:
        if not group.rows[0].figures:
            # Each value will have its header beside it.
            sizes = {column: len(text[:_MAX_HEADER_CHARS]) for column, text in group.rows[0].cells.items()}
            allowance.spend(0, sum(sizes.get(column, 0) for row in group.rows[1:] for column in row.cells))
        columns = sorted({column for row in group.rows for column in row.cells})
        units = [row for row in group.notes[:_MAX_CAPTION_LINES] if _UNITS_NOTE.fullmatch(row.text)]
        table = table_of(
            [[row.cells.get(column, "") for column in columns] for row in group.rows],
            _header_rows_to_units(group.rows),
            " ".join(row.text for row in (*titles, *units)),
            _place(sheet, *(titles + units or group.rows[:1])),
        )
        yield replace(table, row_places=[_place(sheet, row) for row in group.rows])
    for row in group.notes:
        yield Paragraph(row.text, _place(sheet, row))


def _header_rows_to_units(rows: list[_Row]) -> int | None:
    """A row of units, as in "£000", ends the header though it looks like figures."""
    for count, row in enumerate(rows[:_MAX_HEADER_ROWS], 1):
        values = [text for column, text in row.cells.items() if column != min(rows[-1].cells)]
        if (
            count > 1
            and (units := [text for text in values if text != "-"])
            and all(map(_UNIT.fullmatch, units))
        ):
            return count
        if row.figures:
            break
    return None


def _place(sheet: str, *rows: _Row) -> Place:
    first = f"{_letters(min(min(row.cells) for row in rows))}{rows[0].number}"
    last = f"{_letters(max(max(row.cells) for row in rows))}{rows[-1].number}"
    return Place(sheet=sheet, cells=first if first == last else f"{first}:{last}")


def _letters(column: int) -> str:
    before, letter = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + letter)
