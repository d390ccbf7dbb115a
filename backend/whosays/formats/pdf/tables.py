"""Finds the tables in a column's rows, ruled or not, and puts each cell in its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from whosays.formats.pdf.spans import BOXES, Page, Row, Span, cuts_sentence, joined
from whosays.formats.plain import ends_sentence

ITEM = re.compile(
    r"(?:[-–*•]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]|\[\d{1,3}\]|\d{1,2}(?:\.\d{1,2})+\.)(?: |$)"
)
CAPTION = re.compile(r"(?i:table|fig(?:ure|\.)?|chart|exhibit) [A-Z]?[\dIVX][\d.IVX]*(?:[.:]|$| [A-Z–—(-])")
_MAX_HEADER_LINES = 6

# The lines of each cell.
Cells = list[list[Span]]


@dataclass
class Grid:
    columns: list[Span]
    header: Cells | None
    body: list[Cells]


def grids_and_lines(rows: list[Row], page: Page, earlier: Grid | None) -> Iterator[Grid | Span]:
    """`earlier` is the table that ended the last page or column."""
    rows = [_mended(row, rows[max(n - 1, 0) : n] + rows[n + 1 : n + 2]) for n, row in enumerate(rows)]
    start = 0
    while start < len(rows):
        end = _table_end(rows, start, page)
        if grid := _grid(rows[start:end], page, earlier if start < 2 else None):
            yield grid
            start = end
        else:
            yield _line(rows[start])
            start += 1


def _mended(row: Row, neighbours: list[Row]) -> Row:
    """Close running text's wide spaces: the next line runs across them, and nothing lines up with them."""
    near = [span for each in neighbours for span in each if abs(span.y - row[0].y) < 2.5 * span.size]
    mended = row[:1]
    for before, span in pairwise(row):
        is_crossed = any(s.words > 3 and s.left < before.right and span.left < s.right for s in near)
        is_aligned = any(abs(s.left - span.left) < 0.5 or (s.is_figure and span.is_figure) for s in near)
        is_space = span.left - before.right < 4 * span.size and sum(each.words for each in row) > 6
        if is_space and is_crossed and not is_aligned:
            mended[-1] = joined([mended[-1], span])
        else:
            mended.append(span)
    return mended


def _line(row: Row) -> Span:
    if len(row) > 1 and all(span.text.endswith(":") for span in row[::2]):
        row = [replace(joined(row[n : n + 2]), is_field=True) for n in range(0, len(row), 2)]
    return joined(row, "; " if all(span.is_field for span in row) else " ")


def _is_cells(row: Row) -> bool:
    """Not a list's item or a form's line."""
    if len(row) < 2 or any(span.is_field for span in row) or (len(row) == 2 and row[0].text.endswith(":")):
        return False
    if len(row) == 2 and (ITEM.fullmatch(row[0].text) or row[0].text in BOXES or not row[0].bare):
        return False
    return not all(span.text.endswith(":") for span in row[::2])


def _table_end(rows: list[Row], start: int, page: Page) -> int:
    if not _is_cells(rows[start]) and not _opens_table(rows[start : start + 4], page):
        return start
    end, fullest, pitch = start + 1, rows[start], 0.0
    for number in range(start + 1, len(rows)):
        above, row = rows[number - 1], rows[number]
        step, size = row[0].y - above[0].y, row[0].size
        is_boxed = any(bar.top < above[0].y and row[0].y - 2 < bar.bottom for bar in page.bars)
        is_spanning = any(sum(span.overlap(cell) > 0 for cell in fullest) > 1 for span in row)
        is_spaced = number > start + 1 and step > max(1.15 * pitch, 1.6 * size)
        is_caption = len(row) == 1 and (CAPTION.match(row[0].text) or size > 1.1 * fullest[0].size)
        # The label of a group of rows is none of these.
        is_new = (len(row) > 1 and _has_figures(above) and not _has_figures(row)) or (
            len(row) == 1 and row[0].bare.endswith(".")
        )
        if not is_boxed and (
            is_caption or step > max(4 * size, 1.2 * pitch) or (is_spaced and (is_new or is_spanning))
        ):
            break
        if _is_cells(row):
            end, fullest = number + 1, max(row, fullest, key=len)
        elif len(row) > 1 or row[0].is_field or (is_spanning and not is_boxed) or number - end > 8:
            break
        elif end == number and (
            is_boxed
            or (step < (2.1 if row[0].left > fullest[0].right else 1.5) * size and _is_wrapped(above, row))
        ):
            end = number + 1
        pitch = max(pitch, step)
    return end


def _opens_table(rows: list[Row], page: Page) -> bool:
    """Whether a lone text is a header over some of the columns below it, or the first line of one."""
    (first, *others), below = rows[0], [row for row in rows[1:] if _is_cells(row)]
    if others or not below or below[0][0].y - first.y > 3 * first.size or ends_sentence(first.bare):
        return False
    is_inside = page.bar_between(first.left - 8, first.left, first.y) and first.right < below[-1][1].left
    is_title = abs(first.left + first.right - below[-1][0].left - below[-1][-1].right) < 3 * first.size
    is_over = first.left > below[-1][0].right and first.size < 1.1 * below[0][0].size and first.words < 8
    is_among = below[0][0].y - first.y < 1.1 * first.size and all(
        first.overlap(span) < 0 for span in below[0]
    )
    return is_inside or is_among or (is_over and not is_title and not CAPTION.match(first.text))


def _has_figures(row: Sequence[Span]) -> bool:
    return any(span.is_figure for span in row[1:])


def _is_wrapped(above: Row, row: Row) -> bool:
    """Whether the row's texts are the rest of those above."""
    overs = [next((each for each in above if each.overlap(span) > 0), None) for span in row]
    # A short cell may be set halfway down a tall one.
    step = (row[0].y - above[0].y) / row[0].size
    if step < (0.8 if any(overs) else 1.1):
        return True
    if len(row) > 1 and overs[0] is above[0] and above[0].words == 1:
        return False
    return all(
        over is None
        or cuts_sentence(over, span)
        or span.text[0] == "("
        or (over.words > 3 and over is not above[0] and step < 1.35)
        for over, span in zip(overs, row, strict=True)
    )


def _grid(rows: list[Row], page: Page, earlier: Grid | None) -> Grid | None:
    if not rows:
        return None
    count = _header_lines(rows, page)
    if earlier and earlier.header and _continues(rows, count, earlier):
        return Grid(earlier.columns, earlier.header, _body(rows, earlier.columns, page))
    if sum(map(_is_cells, rows)) < 2:
        return None
    upper = [_is_upper(number, rows, count) for number in range(count)]
    stub = _stub(rows)
    labels = [
        s for row, is_upper in zip(rows, upper, strict=False) for s in row if not is_upper or s.left < stub
    ]
    columns = _columns(labels, rows[count:], page)
    body = _body(rows[count:], columns, page)
    gaps = [after.left - before.right for row in rows for before, after in pairwise(row)]
    # Wide spaces in running text do not line up.
    is_loose = median(gaps) < 2 * rows[0][0].size and not any(map(_has_figures, rows)) and not page.bars
    if len(columns) < 2 or (is_loose and (len(rows) < 3 or len(columns) < max(map(len, rows)))):
        return None
    header: Cells = [[] for _ in columns]
    for row, is_upper in zip(rows, upper, strict=False):
        spread = _spread(row, columns, page) if is_upper else _cells(row, columns)
        header = [cell + more for cell, more in zip(header, spread, strict=True)]
    return Grid(columns, header if count else None, body)


def _is_upper(number: int, rows: list[Row], header_lines: int) -> bool:
    """Whether a line of the header groups the labels below it, and is not just their first line."""
    row, finer = rows[number], [each for each in rows[number:header_lines] if len(each) > len(rows[number])]
    if not finer or finer[0][0].y - row[0].y < 1.1 * row[0].size:
        return False
    pitch = min(
        (below[0].y - above[0].y for above, below in pairwise(rows[header_lines - 1 :][:2])), default=0
    )
    under = [[label for label in finer[0] if label.overlap(span) > 0] for span in row]
    if any(len(labels) != 1 for labels in under[row[0].left < _stub(rows) :]):
        return True
    is_cut = any(labels[0].text[0].islower() or labels[0].text[0] == "(" for labels in under if labels)
    return not is_cut and finer[0][0].y - row[0].y > 0.85 * min(pitch, 1.6 * row[0].size)


def _continues(rows: list[Row], header_lines: int, earlier: Grid) -> bool:
    """Whether the rows are more of the earlier table, with no header of their own."""
    headers = [span for cell in earlier.header or () for span in cell]
    had_figures = any(span.is_figure for cells in earlier.body for cell in cells[1:] for span in cell)
    is_header = rows[0][-1].is_bold or any(span.text == each.text for span in rows[0] for each in headers)
    fits = all(sum(span.overlap(each) > -3 for each in earlier.columns) == 1 for span in max(rows, key=len))
    return fits and not (header_lines and (had_figures or is_header))


def _stub(rows: list[Row]) -> float:
    """Where the first column's first text ends."""
    return min((row[0] for row in rows), key=lambda span: span.left).right


def _header_lines(rows: list[Row], page: Page) -> int:
    first, stub = rows[0], _stub(rows)
    bold = [all(span.is_bold for span in row) for row in rows[: _MAX_HEADER_LINES + 1]]
    is_bold, has_stub = bold[0] and not all(bold), first[0].left < stub
    is_pairs = max(map(len, rows)) == 2 and (
        first[-1].text[0].isdigit() or not all(map(_has_figures, rows[1:3]))
    )
    stands_out = is_bold and not (_has_figures(first) and any(row[-1].is_bold for row in rows[1:-1]))
    ruled = [bool(page.rules_between(*pair)) for pair in pairwise(rows[:4])]
    stands_out |= ruled == [True, False, False]
    if len(rows) < 2 or (has_stub and not stands_out and (_has_figures(first) or is_pairs)):
        return 0
    count = 1
    for above, row in pairwise(rows[:_MAX_HEADER_LINES]):
        following = rows[count + 1 : count + 2] or [row]
        in_stub, step = row[0].left < stub, row[0].y - above[0].y
        is_open = not any(rule.left < stub for rule in page.rules_between(above, row))
        is_tight = is_open and step < 0.8 * max(following[0][0].y - row[0].y, row[0].size)
        is_finer = len(row) > len(above) and (_has_figures(following[0]) or not in_stub)
        if any(span.is_figure for span in row) or (in_stub and len(row) == 1 and step > 1.3 * row[0].size):
            break
        is_more = is_finer or is_tight or (is_open and not (in_stub and (has_stub or len(row) == 1)))
        if not (bold[count] if is_bold else is_more and max(span.words for span in row) < 5):
            break
        count, has_stub = count + 1, has_stub or in_stub
    is_text = max(span.words for span in first) > (3 if len(first) == 1 else 8)
    return 0 if is_text and not stands_out and (count == 1 or len(first) > 1) else count


def _columns(labels: Row, body: list[Row], page: Page) -> list[Span]:
    columns: list[Span] = []
    rows = [labels, *body]
    for row in sorted(rows, key=len, reverse=True):
        for span in row:
            match [column for column in columns if column.overlap(span) > 0]:
                case []:
                    columns.append(replace(span))
                case [column]:
                    column.left, column.right = min(column.left, span.left), max(column.right, span.right)
    columns.sort(key=lambda column: column.left)
    # A header at the left of its column, over figures at the right, makes two that no row has both of.
    placed = [_cells(row, columns) for row in rows]
    filled = [{number for number, cells in enumerate(placed) if cells[n]} for n in range(len(columns))]
    index = 1
    while index < len(columns):
        before, after = columns[index - 1 : index + 1]
        # The same goes for the halves of a wide space, under one header.
        is_bridged = (
            bool(labels)
            and 0 not in filled[index]
            and sum(span.overlap(before) > 0 < span.overlap(after) for row in body for span in row)
            >= len(filled[index - 1] & filled[index])
        )
        if (filled[index - 1] & filled[index] and not is_bridged) or page.bar_between(
            before.right, after.left, after.y
        ):
            index += 1
        else:
            before.right = columns.pop(index).right
            filled[index - 1] |= filled.pop(index)
    return columns


def _cells(row: Row, columns: list[Span]) -> Cells:
    cells: Cells = [[] for _ in columns]
    for span in row:
        overlaps = [column.overlap(span) for column in columns]
        first = next((n for n, overlap in enumerate(overlaps) if overlap > 0 and not span.is_figure), None)
        cells[overlaps.index(max(overlaps)) if first is None else first].append(span)
    return cells


def _spread(row: Row, columns: list[Span], page: Page) -> Cells:
    """Repeat each text of an upper header over the columns that it spans."""
    cells = _cells(row, columns)
    groups = [span for span in row if span.left >= columns[0].right]
    middles = [(column.left + column.right) / 2 for column in columns]
    for span, even in zip(groups, _even_shares(groups, columns), strict=True):
        middle = (span.left + span.right) / 2
        free = [n for n in range(1, len(columns)) if cells[n] in ([], [span])]
        rules = [r for r in page.rules if 0 < r.top - span.y < span.size and r.left < middle < r.right]
        # A short rule shows the group, unless it is one piece of a long one.
        rules = [rule for rule in rules if sum(rule.left < x < rule.right for x in middles) > 1]
        if page.bar_between(middles[0], middles[-1], span.y):
            under = [n for n in free if not page.bar_between(middles[n], middle, span.y)]
        elif rules and rules[0].left > columns[0].right and sum(s.overlap(rules[0]) > 0 for s in row) == 1:
            under = [n for n in free if rules[0].left < middles[n] < rules[0].right]
        else:
            shares = (range(a, b + 1) for a in free for b in free if a <= b and {*range(a, b)} <= {*free})
            under = list(even or min(shares, key=lambda share: _off_centre(span, share, columns), default=()))
        for number in under:
            cells[number] = [span]
    return cells


def _off_centre(span: Span, share: range, columns: list[Span]) -> float:
    """Less a little for each column, since a text over three columns is over the middle one too."""
    return abs(columns[share[0]].left + columns[share[-1]].right - span.left - span.right) - 6 * len(share)


def _even_shares(groups: Row, columns: list[Span]) -> list[range]:
    """The columns of each group, if all can have as many. Empty if not."""
    for width in range((len(columns) - 1) // max(len(groups), 1), 1, -1) if len(groups) > 1 else ():
        options = (
            [range(start + n * width, start + (n + 1) * width) for n in range(len(groups))]
            for start in range(1, len(columns) - width * len(groups) + 1)
        )
        fitting = [
            shares
            for shares in options
            if all(
                columns[share[0]].left < span.right and span.left < columns[share[-1]].right
                for span, share in zip(groups, shares, strict=True)
            )
        ]
        if fitting:
            return min(fitting, key=lambda shares: _off_centre(groups[0], shares[0], columns))
    return [range(0)] * len(groups)


def _body(rows: list[Row], columns: list[Span], page: Page) -> list[Cells]:
    """Gather lines into the table's rows."""
    ruled = [bool(page.rules_between(above, row)) for above, row in pairwise(rows)]
    steps = [row[0].y - above[0].y for above, row in pairwise(rows)]
    is_ruled = sum(ruled) >= max(
        1, sum(_is_cells(row) and row[0].left < columns[0].right for row in rows) / 2 - 1
    )
    body = [_cells(row, columns) for row in rows[:1]]
    for (above, row), has_rule, step in zip(pairwise(rows), ruled, steps, strict=True):
        cells, last = _cells(row, columns), body[-1]
        pairs = list(zip(last, cells, strict=True))
        is_clash = any(
            a and b and a[-1].is_figure and b[0].is_figure and b[0].text[0] != "(" for a, b in pairs
        )
        is_full = sum(map(bool, cells)) >= sum(map(bool, last)) > 1
        is_wrapped = _is_wrapped(above, row) and not (is_full and step > 0.85 * max(steps))
        is_tight = step < min(1.35 * row[0].size, 0.8 * max(steps)) and not (cells[0] and last[0] and is_full)
        is_tight &= not (cells[0] and _has_figures(row) and last[0])
        if (
            has_rule
            or is_clash
            or step > 2.1 * row[0].size
            or not (is_wrapped or is_tight or (is_ruled and not is_full))
        ):
            body.append(cells)
        else:
            body[-1] = [a + b for a, b in pairs]
    return body
