"""Cuts a page into regions in reading order, each a single column of text and tables."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from whosays.formats.pdf.spans import MAX_SPACE, Page, Row, Span, cuts_sentence, flow, joined, rows_of
from whosays.formats.plain import ends_sentence
from whosays.runtime.cancelling import raise_if_cancelled

_MAX_DEPTH = 12
_MAX_GUTTERS_TRIED = 40
_STOP = re.compile(r"[.!?][\"”’)]?(?: |$)")


class _Gutter(NamedTuple):
    """White space that runs down between the spans of `rows[start:end]`."""

    left: float
    right: float
    start: int
    end: int


def regions_of(spans: list[Span], page: Page, depth: int = 0) -> Iterator[list[Row]]:
    raise_if_cancelled()
    rows = rows_of(spans)
    gutters = sorted(_gutters(rows, page), key=lambda each: (each.start - each.end, each.left - each.right))
    for gutter in gutters[: _MAX_GUTTERS_TRIED * (depth < _MAX_DEPTH)]:
        start, end = gutter.start, gutter.start + _section_length(rows[gutter.start : gutter.end], gutter)
        if _parts_columns(rows[start:end], gutter, page):
            inside = [span for row in rows[start:end] for span in row]
            for part in (
                [span for row in rows[:start] for span in row],
                [span for span in inside if span.left < gutter.left],
                [span for span in inside if span.left >= gutter.left],
                [span for row in rows[end:] for span in row],
            ):
                yield from regions_of(part, page, depth + 1)
            return
    if rows:
        yield rows


def _gutters(rows: list[Row], page: Page) -> Iterator[_Gutter]:
    starts: dict[tuple[float, float], int] = {}
    grid = _grid_rows(rows)
    for number, row in enumerate(rows):
        obstacles = [joined(row)] if number in grid else row
        edges = [-math.inf, *(edge for span in obstacles for edge in (span.left, span.right)), math.inf]
        spaces = list(zip(edges[::2], edges[1::2], strict=True))
        width = MAX_SPACE * min(10, *(span.size for span in row))
        rules = [rule for rule in page.rules if number and rows[number - 1][0].y < rule.top < row[0].y]
        following = {space: number for space in spaces if space[1] - space[0] > width}
        for (left, right), start in starts.items():
            narrowed = [
                (max(left, a), min(right, b)) for a, b in spaces if min(right, b) - max(left, a) > width
            ]
            narrowed = [
                (a, b) for a, b in narrowed if not any(r.left < b and a < r.right > b - 1 for r in rules)
            ]
            following |= {space: min(start, following.get(space, start)) for space in narrowed}
            if not narrowed and math.isfinite(left + right):
                yield _Gutter(left, right, start, number)
        starts = following
    yield from (
        _Gutter(*space, start, len(rows)) for space, start in starts.items() if math.isfinite(sum(space))
    )


def _grid_rows(rows: list[Row]) -> set[int]:
    """Rows of short cells with figures among them, which no gutter crosses."""
    grid: set[int] = set()
    for is_cells, group in groupby(
        range(len(rows)), lambda n: len(rows[n]) > 2 and max(s.words for s in rows[n][1:]) < 5
    ):
        numbers = list(group)
        if (
            is_cells
            and _prose_flow([rows[number][0] for number in numbers]) < 0.3
            and sum(any(span.is_figure for span in rows[number]) for number in numbers) > 1
        ):
            grid.update(numbers)
    return grid


def _section_length(rows: list[Row], gutter: _Gutter) -> int:
    """Columns end at a space across them all, if the sentence above it goes on in the next column."""
    for number, (above, below) in enumerate(pairwise(rows), 1):
        if below[0].y - above[0].y > 1.9 * above[0].size and not below[0].text[0].islower():
            left, right = _sides(rows[:number], gutter)
            tops = [line for line in right if line.words > 2]
            if left and tops and ends_sentence(right[-1].bare) and cuts_sentence(left[-1], tops[0]):
                return number
    return len(rows)


def _sides(rows: list[Row], gutter: _Gutter) -> tuple[list[Span], list[Span]]:
    """The lines of the column on each side."""
    spans = [span for row in rows for span in row]
    sides: list[list[Span]] = []
    for side in ([s for s in spans if s.left < gutter.left], [s for s in spans if s.left >= gutter.left]):
        distances = [max(gutter.left - span.right, span.left - gutter.right) for span in side]
        limit = min(distances, default=0) + 30
        near = [span for span, distance in zip(side, distances, strict=True) if distance < limit]
        widest = max(near, key=lambda span: span.right - span.left, default=None)
        sides.append([joined(row) for row in rows_of(s for s in side if widest and s.overlap(widest) > 0)])
    return sides[0], sides[1]


def _parts_columns(rows: list[Row], gutter: _Gutter, page: Page) -> bool:
    """Whether the two sides are read one after the other, and not across as a table is."""
    left, right = _sides(rows, gutter)
    if not left or not right or _is_ruled(rows, gutter, page):
        return False
    # Only the lines that stand side by side tell.
    top, bottom = (
        max(left[0].y, right[0].y) - 2 * left[0].size,
        min(left[-1].y, right[-1].y) + 2 * left[0].size,
    )
    left, right = ([line for line in side if top < line.y < bottom] for side in (left, right))
    if not left or not right or len(left) + len(right) < 3:
        return False
    # Wide spaces in running text may happen to meet, but what follows them does not line up.
    flush = sum(abs(line.left - gutter.right) < 0.5 for line in right)
    if gutter.right - gutter.left < 3 * left[0].size and (flush < 2 or len(left) < 2) and len(right) < 5:
        return False
    other, prose = sorted((left, right), key=lambda lines: (_prose_flow(lines), len(lines)))
    entries, paragraphs = _starts(other), _starts(prose)
    level = sum(any(abs(entry - paragraph) < 2 for paragraph in paragraphs) for entry in entries)
    if all(median(line.words for line in side) >= 4 for side in (left, right)) or _prose_flow(other) > 0.3:
        is_in_step = level > max(2, 0.7 * len(entries), 0.7 * len(paragraphs))
        return not is_in_step or (
            len(rows[0]) < 3 and max(left[0].words, right[0].words) > 3 and _has_stops(left)
        )
    if (
        _prose_flow(prose) < 0.3
        or (len(prose) < 10 and median(line.words for line in prose) < 4)
        or level > max(1, 0.8 * len(entries))
    ):
        return False
    # In a table, each entry has a paragraph to itself.
    met = {bisect_right(paragraphs, entry + 2) for entry in entries}
    return len(entries) < 2 or len(met) < 0.75 * max(len(entries), 0.7 * len(paragraphs))


def _is_ruled(rows: list[Row], gutter: _Gutter, page: Page) -> bool:
    """Whether the rows lie close between a table's lines."""
    across = [rule for rule in page.rules if rule.left < gutter.right < rule.right + 1]
    size = rows[0][0].size
    above = any(0 < rows[0][0].y - rule.top < 2 * size for rule in across)
    below = any(0 < rule.top - rows[-1][0].y < 1.5 * size for rule in across)
    is_short = rows[-1][0].y - rows[0][0].y < page.height / 2
    return is_short and ((above and below) or ((above or below) and len(across) > 2 and len(rows) < 8))


def _has_stops(lines: list[Span]) -> bool:
    return any(_STOP.search(line.bare) for line in lines)


def _prose_flow(lines: list[Span]) -> float:
    """A table's labels may start in lower case too, but they are short and have no full stops."""
    return flow(lines) if _has_stops(lines) or median(line.words for line in lines) > 5 else 0


def _starts(lines: list[Span]) -> list[float]:
    return [lines[0].y] + [
        after.y
        for before, after in pairwise(lines)
        if before.words < 2 or not cuts_sentence(before, after) or after.y - before.y > 2.5 * after.size
    ]
